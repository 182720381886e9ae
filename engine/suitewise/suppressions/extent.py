"""How far down a next-line directive reaches."""

from suitewise.document import Comment, Document
from suitewise.patterns import pattern

_SPACE = pattern(rb"\s*")
_CLOSING = pattern(rb"\s*\}")


class NextLines:
    """Finds the line of code below a comment, past empty lines and other comments."""

    def __init__(self, document: Document) -> None:
        self._source = document.source
        data = self._source.data
        # Where the code resumes after each comment, found from the last one up.
        self._code_after: dict[int, int] = {}
        self._ends = {comment.start: comment.end for comment in document.comments}
        for start in sorted(self._ends, reverse=True):
            end = self._ends[start]
            closing = _CLOSING.match(data, end) if data[start - 1 : start] == b"{" else None
            self._code_after[start] = self.code_from(closing.end() if closing else end)

    def below(self, comment: Comment) -> range:
        """Down to the next line of code. The comments between can have findings of their own."""
        source = self._source
        first = source.line_of(comment.end - 1) + 1
        if first > len(source.line_starts):
            return range(first, first)
        return range(first, source.line_of(self.code_from(source.line_starts[first - 1])) + 1)

    def code_from(self, offset: int) -> int:
        """Where the next thing that is no comment begins."""
        data = self._source.data
        space = _SPACE.match(data, offset)
        offset = space.end() if space else offset
        # JSX wraps a comment in braces.
        wrapped_end = self._ends.get(offset + 1) if data[offset : offset + 1] == b"{" else None
        if wrapped_end and _CLOSING.match(data, wrapped_end):
            offset += 1
        return self._code_after.get(offset, offset)
