"""What the note of a `quality` field says: about other tests, and about its own test's fate."""

import re
from collections.abc import Iterable, Iterator

from suitewise import wordlists

_NAME = r"[`'\"]?(?:\w+/)*(?P<name>-?[a-z0-9]+(?:-[a-z0-9]+)*)(?:\.jsonl)?[`'\"]?"
_BEFORE_NAME = r"(?<![\w/-])"
_CONTAINED = (
    rf"(?<!not )(?<!not a )\b(?:subset of|contained (?:in|by)|superset(?: is|:)) {_NAME}",
    rf"{_BEFORE_NAME}{_NAME},? \(?(?:is (?:a|the|its) )?superset\b(?! of (?!this|it\b))",
)
_COVERED = (
    rf"(?<!not )\b(?:covered (?:by|in)|duplicate of|duplicates|duplicated by) {_NAME}",
    rf"{_BEFORE_NAME}{_NAME} (?:already |also )?covers\b",
)

_CODE_NAME = r"\w::\w|\w\.(?:rs|py|go|java|kt|cs|jsonl|[cm]?[jt]sx?)\b|[a-z]_[a-z]"
_DENIAL = r"\b(?:no|not) (?:\w+[- ]){0,3}(?:test|scenario)[^;,.]*"
_POINTERS = (
    r"\b(?:subset of|duplicates?(?: of)?|dup of|mirrors?(?: of)?|same as|copy of|repeats|see"
    r"|superset(?: is|:)|(?:covered|checked|verified|tested|asserted|pinned|contained|duplicated"
    r"|superseded|subsumed) (?:\w+ )?(?:by|in)) ([^;,.]+)",
    r"([^;,.]+) (?:covers?|checks|verifies|asserts|pins|repeats|superset)\b",
)
_VERB = r"(?:keep|drop|delete|remove|retire)"
_DONE = r"(?:kept|dropped|deleted|removed|retired)"
_DOING = r"(?:keeping|dropping|deleting|removing|retiring|removal|deletion)"
_THIS_TEST = r"(?:(?:this|the) (?:test|scenario|spec)|this one|this|it)"
_END = r"(?=\s*(?:$|[;.!?)\]]|(?:as|because|since|for now|in favou?r of)\b))"
_OPENING = r"(?:^|[;.(\[]|\s[-–—]+|[-=]>|→|\bso\b)\s*"
_LEAD = r"(?:(?:we|I) )?(?:(?:should|must|can|could|please|just|probably|do not|don't) )*"
# These words also name buttons and gestures, so each form needs the test itself as its object.
_VERDICTS = (
    rf"{_OPENING}({_LEAD}(?:keep|drop|retire)(?: {_THIS_TEST})?){_END}",
    rf"{_OPENING}({_LEAD}(?:delete|remove) {_THIS_TEST}){_END}",
    rf"{_OPENING}((?-i:KEEP|DROP)\b(?! [A-Z])|(?:keep|drop)(?=:| [-–—]))",
    rf"\b(?:duplicate|redundant|subset|value|unique)\b[^;,]*[,:]"
    rf" (keep|drop|{_VERB} {_THIS_TEST}){_END}",
    rf"\b({_VERB} this (?:test|scenario|spec))\b",
    rf"(?:{_OPENING}|, |\b(?:test|scenario) )((?:should|must|can|could) (?:safely )?be {_DONE})",
    rf"(?:{_OPENING}|, )((?:safe|ok|fine) to {_VERB}(?: {_THIS_TEST})?)(?:{_END}|,)",
    rf"\b((?:not )?worth keeping|candidate (?:for|to) (?:{_DOING}|{_VERB})|{_VERB} candidate)\b",
    rf"\b((?:verdict|decision|recommend(?:ed|ation)?|suggest):? (?:to )?(?:{_VERB}|{_DOING}))\b",
)
# Far more than a note should hold, and little enough for these patterns to stay quick.
_READ = 1000


class Titles:
    """The titles of a file's tests, each with its line, to be found in notes as whole words."""

    def __init__(self, titles: Iterable[tuple[str, int]]) -> None:
        self._lines = {_words(title): line for title, line in titles}
        self._lengths = {len(words) for words in self._lines if words}

    def named_in(self, note: str) -> Iterator[int]:
        words = _words(note[:_READ])
        for length in self._lengths:
            runs = (words[start : start + length] for start in range(len(words) - length + 1))
            yield from filter(None, map(self._lines.get, runs))


def _words(text: str) -> tuple[str, ...]:
    """Outside ASCII each letter is one, since some scripts are written without spaces."""
    return tuple(re.findall(r"[a-z0-9]+|[^\W_]", text.lower()))


def supersets(note: str, loosely: bool) -> list[str]:
    """The names that the note gives for its test's superset. `loosely` adds "covered by"."""
    patterns = _CONTAINED + _COVERED if loosely else _CONTAINED
    matches = (found for p in patterns for found in re.finditer(p, note[:_READ], re.IGNORECASE))
    return list(dict.fromkeys(found["name"] for found in matches))


def hyphenated_words(note: str) -> list[str]:
    return re.findall(r"(?<![\w-])[a-z0-9]*(?:-[a-z0-9]+)+", note[:_READ])


def quotes_a_title(note: str) -> bool:
    return bool(re.search(r"""(?<!\w)["'`“‘][^"'`]+ [^"'`]+["'`”’](?!\w)""", note[:_READ]))


def explains_no_coverage(note: str) -> bool:
    """Whether it claims a layout-only test, or points at a test more exactly than "elsewhere"."""
    note = re.sub(_DENIAL, "", note[:_READ].lower())
    lower_level = rf"\b{wordlists.LOWER_LEVELS.regex}[- ]?(?:test|spec)"
    if wordlists.LAYOUT.search(note) or re.search(f"{lower_level}|{_CODE_NAME}", note):
        return True
    pointed_at = (words for pattern in _POINTERS for words in re.findall(pattern, note))
    named = (word for words in pointed_at for word in re.findall(r"[\w-]+", words))
    return any(word not in wordlists.VAGUE for word in named)


def verdict_in(note: str) -> str | None:
    """The words by which a note says to keep its test, or to drop it."""
    note = " ".join(note.split())
    # A verdict opens or closes a note, and searching a whole megabyte would take too long.
    if len(note) > 2 * _READ:
        note = f"{note[:_READ]} … {note[-_READ:]}"
    matches = (re.search(pattern, note, re.IGNORECASE) for pattern in _VERDICTS)
    return next((found[1] for found in matches if found), None)
