"""What makes a reason substantive and what names a ticket, decided once for every surface."""

from suitewise import wordlists
from suitewise.patterns import pattern

MIN_CHARACTERS = 15
MIN_WORDS = 3

_NOT_ALPHANUMERIC = pattern(r"[\W_]+")
_TICKET = pattern(r"https?://[^\s'\"`)<>]+|(?<!&)#\d+\b|\b([A-Z][A-Z\d]+)-\d+\b")
# Thai, Lao, Tibetan, Myanmar, Khmer, kana and Han.
_UNSPACED_RANGES = (
    (0x0E00, 0x109F),
    (0x1780, 0x17FF),
    (0x3040, 0x30FF),
    (0x3400, 0x9FFF),
    (0xF900, 0xFAFF),
    (0xFF66, 0xFF9F),
    (0x20000, 0x323AF),
)


def reason_problem(reason: str) -> str | None:
    """What the reason lacks, as a sentence; None if it is substantive."""
    text = " ".join("".join(filter(str.isprintable, word)) for word in reason.split()).strip()
    words = {_NOT_ALPHANUMERIC.sub("", word).casefold() for word in text.split()} - {""}
    needs = f"at least {MIN_CHARACTERS} characters and {MIN_WORDS} different words"
    if not text:
        return f"The reason is missing: it needs {needs}."
    lacks_length = len(text) < MIN_CHARACTERS
    lacks_words = len(words) < MIN_WORDS and not _is_written_without_spaces(text)
    characters, different = _counted(len(text), "character"), _counted(len(words), "different word")
    if lacks_length and lacks_words:
        return f"The reason has {characters} and {different}: it needs {needs}."
    if lacks_length:
        return f"The reason has {characters}: it needs at least {MIN_CHARACTERS}."
    if lacks_words:
        return f"The reason has {different}: it needs at least {MIN_WORDS}."
    return None


def ticket_in(text: str) -> str:
    """The first link, `#123` or `SHOP-412` in a text, or nothing."""
    tickets = (
        each for each in _TICKET.finditer(text) if (each[1] or "") not in wordlists.NO_TICKET
    )
    return next((ticket[0].rstrip(".,;") for ticket in tickets), "")


def _is_written_without_spaces(text: str) -> bool:
    """One such letter at the end of a Latin word does not make it so."""
    letters = [ord(char) for char in text if char.isalpha() and not char.isascii()]
    unspaced = sum(any(low <= code <= high for low, high in _UNSPACED_RANGES) for code in letters)
    return unspaced >= MIN_WORDS


def _counted(count: int, thing: str) -> str:
    return f"{count} {thing}" + "s" * (count != 1)
