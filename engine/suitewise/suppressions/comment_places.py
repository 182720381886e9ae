"""Where in a file a comment can stand, and how it is written there."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence

from suitewise.document import Comment, Document
from suitewise.source import Source, Spanned
from suitewise.syntax.suffixes import is_script


class CommentedFile(Document):
    """A file that is no script. Its reader lists its comments and its `solid` spans."""

    marker = "#"
    left_to_audit: frozenset[str] = frozenset()

    def __init__(
        self, path: str, source: Source, comments: Sequence[Comment], solid: Sequence[Spanned]
    ) -> None:
        super().__init__(path, source)
        self._comments = comments
        self.solid = solid

    @property
    def comments(self) -> Sequence[Comment]:
        return self._comments


class Places:
    """Finds the lines above which a comment can be put.

    None fits inside a `solid` span: a string, a block comment, a block scalar.
    """

    def __init__(self, source: Source, solid: Iterable[Spanned], marker: str) -> None:
        self.marker = marker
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

    def is_among_jsx_children(self, line: int) -> bool:
        """Whether a comment above this line needs braces."""
        return False


def left_to_audit(document: Document) -> frozenset[str]:
    """The rules whose faults only the audit finds in this file. It honours their directives."""
    return document.left_to_audit if isinstance(document, CommentedFile) else frozenset()


def places_in(document: Document) -> Places | None:
    """None for a kind of file that has no comments."""
    if isinstance(document, CommentedFile):
        return Places(document.source, document.solid, document.marker)
    if is_script(document.path):
        from suitewise.suppressions.script_comments import ScriptPlaces

        return ScriptPlaces(document.path, document.source)
    return None
