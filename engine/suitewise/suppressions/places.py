"""Where in a file a comment can stand, and how it is written there."""

from bisect import bisect_left
from collections.abc import Iterable

from suitewise.document import Document
from suitewise.source import Source, Spanned


class Places:
    """`solid` spans cannot be broken by a comment: strings, block comments, block scalars."""

    def __init__(self, source: Source, solid: Iterable[Spanned], marker: str) -> None:
        self._marker = marker
        self._firsts: list[int] = []
        self._lasts: list[int] = []
        lines = ((source.line_of(span.start), source.line_of(span.end - 1)) for span in solid)
        for first, last in sorted(lines):
            if self._lasts and first <= self._lasts[-1]:
                self._lasts[-1] = max(self._lasts[-1], last)
            elif first < last:
                self._firsts.append(first)
                self._lasts.append(last)

    def line_for_comment(self, line: int) -> int:
        """The nearest line, at or above `line`, above which a comment can be put."""
        index = bisect_left(self._firsts, line) - 1
        return self._firsts[index] if index >= 0 and line <= self._lasts[index] else line

    def comment(self, text: str, line: int) -> str:
        """`text` as a comment that is valid on a line of its own above `line`."""
        return f"{self._marker} {text}"


def places_in(document: Document) -> Places:
    return Places(document.source, document.comments, "//")
