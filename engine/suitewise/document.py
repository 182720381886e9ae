"""What every kind of checked file has in common."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from suitewise.findings import Identity, Understood
from suitewise.masking import (
    Mask,
    values_in_code,
    values_in_prose,
    values_in_settings,
    words_like_passwords,
)
from suitewise.patterns import pattern
from suitewise.source import Source, Span, Spanned

_TOKEN = pattern(r"\w+|[^\w\s'\"]")


# Words that a file must all hold, to be worth asking for its secrets.
Clue = tuple[str, ...]


class Comment(NamedTuple):
    """A comment.

    `start` and `end` include the delimiters; `text` does not, and begins at `text_start`.
    """

    start: int
    end: int
    text: str
    text_start: int


class Document:
    """A file that rules read. Each rule names the kinds of document that it applies to."""

    # Each CI rule applied to such a file is one opportunity in the score.
    configures_ci = False

    def __init__(self, path: str, source: Source) -> None:
        self.path = path
        self.source = source
        self.secrets_elsewhere: Callable[[set[Clue]], Iterable[str]] | None = None

    @property
    def comments(self) -> Sequence[Comment]:
        return ()

    @property
    def partial_reason(self) -> str | None:
        """Why part of the file could not be analysed."""
        return None

    def gaps(self) -> Iterable[str]:
        """What the file uses that cannot be followed."""
        return ()

    def understood(self) -> Understood:
        return Understood()

    @property
    def secret_values(self) -> Iterable[str]:
        """The secrets that it takes the file's own language to find."""
        text = self.source.data.decode()
        return (*values_in_settings(text), *values_in_prose(text))

    @property
    def secret_clues(self) -> Iterable[Clue]:
        """For what is written here, and only another file can show to be a secret."""
        reasons = (comment.text for comment in self.comments if "-disable" in comment.text)
        return ((word,) for reason in reasons for word in words_like_passwords(reason))

    @cached_property
    def own_secrets(self) -> set[str]:
        """Those that this file shows to be such, wherever they are written."""
        return {*self.secret_values, *values_in_code(self.source.data.decode())}

    @cached_property
    def mask(self) -> Mask:
        """For every text that is shown of this file: code, messages, titles, reasons."""
        known = self.own_secrets
        if self.secrets_elsewhere:
            clues = {clue for clue in self.secret_clues if known.isdisjoint(clue)}
            known = known.union(self.secrets_elsewhere(clues) if clues else ())
        return Mask(known)

    @cached_property
    def masked_source(self) -> Source:
        """The source as every output shows it. Lines and columns agree with the real one."""
        text = self.source.data.decode(errors="surrogateescape")
        masked = self.mask(text)
        return self.source if masked == text else Source(masked.encode(errors="surrogateescape"))

    def masked_span(self, span: Spanned) -> Spanned:
        """The same characters in `masked_source`, where a masked one may take fewer bytes."""
        if len(self.masked_source.data) == len(self.source.data):
            return span
        where = self.source.range(span)
        return Span(self.masked_source.offset(*where[:2]), self.masked_source.offset(*where[2:]))

    @property
    def test_count(self) -> int:
        return 0

    def opportunities(self) -> Mapping[str, Sequence[Spanned]]:
        """What the denominators of the score count, by dimension."""
        return {}

    def test_title_at(self, span: Spanned) -> str | None:
        """The full title of the test in which something is written."""
        return None

    def is_understood(self, span: Spanned) -> bool:
        """False where a syntax error makes the model a guess; nothing is reported there."""
        return True

    def identity(self, span: Spanned) -> Identity:
        code = self.masked_source.slice(self.masked_span(span))
        return Identity("", " ".join(_TOKEN.findall(code)))
