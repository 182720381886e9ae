"""A Gherkin file, read for its comments alone."""

from suitewise.document import Comment
from suitewise.source import Source, Span
from suitewise.suppressions.comment_places import CommentedFile
from suitewise.suppressions.directives import may_hold_directives, read_directives


class _Feature(CommentedFile):
    left_to_audit = frozenset({"WAIT-001", "ISO-004", "ISO-101", "ASR-001", "HLT-103"})


def read_feature(path: str, source: Source) -> CommentedFile | None:
    """None unless it holds a directive, since no other rule reads Gherkin."""
    if not may_hold_directives(source.data):
        return None
    comments: list[Comment] = []
    doc_strings: list[Span] = []
    fence, opened = b"", 0
    for number in range(1, len(source.line_starts) + 1):
        start, end = source.line_span(number)
        text = source.data[start:end].lstrip()
        start = end - len(text)
        if fence:
            if text.startswith(fence):
                doc_strings.append(Span(opened, end))
                fence = b""
        elif text.startswith((b'"""', b"```")):
            fence, opened = text[:3], start
        elif text.startswith(b"#"):
            comments.append(Comment(start, end, text[1:].decode(), start + 1))
    feature = _Feature(path, source, comments, doc_strings)
    return feature if any(not one.from_eslint for one in read_directives(feature)) else None
