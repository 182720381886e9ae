"""The file and line behind a claim."""

from typing import NamedTuple

from suitewise.document import Document
from suitewise.source import Spanned


class Place(NamedTuple):
    """`path` is absolute. `note` may hold a user's text."""

    path: str
    line: int
    note: str = ""

    def noting(self, note: str) -> "Place":
        return self._replace(note=note)


def place_of(document: Document, span: Spanned, note: str = "") -> Place:
    return Place(document.path, document.source.line_of(span.start), note)
