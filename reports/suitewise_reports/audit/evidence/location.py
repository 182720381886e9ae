"""The file and line behind a claim."""

from functools import lru_cache
from typing import NamedTuple

from suitewise.document import Document
from suitewise.model.operations import Site
from suitewise.resolve.constants import Expression
from suitewise.source import Spanned


class Place(NamedTuple):
    """`path` is absolute. `note` may hold a user's text."""

    path: str
    line: int
    note: str = ""

    def noting(self, note: str) -> "Place":
        return self._replace(note=note)


@lru_cache(maxsize=4096)
def line_in(path: str, line: int) -> Place:
    """One object for all that stands on a line: a large suite has millions of such things."""
    return Place(path, line)


def place_of(document: Document, span: Spanned, note: str = "") -> Place:
    return Place(document.path, document.source.line_of(span.start), note)


def place_of_site(site: Site | Expression) -> Place:
    return Place(site.module.path, site.module.script.source.line_of(site.node.start))
