"""What every kind of checked file has in common."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from suitewise.findings import Identity, Understood
from suitewise.masking import Mask
from suitewise.patterns import pattern
from suitewise.source import Source, Span, Spanned

_TOKEN = pattern(r"\w+|[^\w\s'\"]")


class Comment(NamedTuple):
    """`start` and `end` include the delimiters; `text` does not, and begins at `text_start`."""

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
        """The secrets that the file's text alone does not show to be such."""
        return ()

    @cached_property
    def mask(self) -> Mask:
        return Mask(self.secret_values)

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

    def opportunities(self) -> Mapping[str, int]:
        """The denominators of the score, by dimension."""
        return {}

    def is_understood(self, span: Spanned) -> bool:
        """False where a syntax error makes the model a guess; nothing is reported there."""
        return True

    def identity(self, span: Spanned) -> Identity:
        return Identity("", " ".join(_TOKEN.findall(self.source.slice(span))))
