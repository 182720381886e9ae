"""A Gherkin file, read for its comments alone."""

from collections.abc import Sequence

from suitewise.document import Comment, Document
from suitewise.source import Source, Span
from suitewise.suppressions.directives import may_hold_directives, read_directives


class FeatureFile(Document):
    """`solid` are its doc strings, in which a `#` is data."""

    def __init__(self, path: str, source: Source) -> None:
        super().__init__(path, source)
        self.solid: list[Span] = []
        self._comments: list[Comment] = []
        fence, opened = b"", 0
        for number in range(1, len(source.line_starts) + 1):
            start, end = source.line_span(number)
            text = source.data[start:end].lstrip()
            start = end - len(text)
            if fence:
                if text.startswith(fence):
                    self.solid.append(Span(opened, end))
                    fence = b""
            elif text.startswith((b'"""', b"```")):
                fence, opened = text[:3], start
            elif text.startswith(b"#"):
                self._comments.append(Comment(start, end, text[1:].decode(), start + 1))

    @property
    def comments(self) -> Sequence[Comment]:
        return self._comments


def read_feature(path: str, source: Source) -> FeatureFile | None:
    """None unless it holds a directive, since no other rule reads Gherkin."""
    if not may_hold_directives(source.data):
        return None
    feature = FeatureFile(path, source)
    return feature if any(not one.from_eslint for one in read_directives(feature)) else None
