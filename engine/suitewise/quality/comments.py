"""Finds the `suitewise-quality` comments of a script, and the test that each stands above."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from suitewise.document import Document
from suitewise.source import Span
from suitewise.suppressions.extent import NextLines

MARKER = "suitewise-quality"
_MARKED_LINE = rb"(?m)^[ \t*/]?[ \t*]*+(" + MARKER.encode() + rb")(?![\w-])[ \t]*+(.*)"


class QualityComment(NamedTuple):
    """A `quality` comment.

    `code_line` is the first line of code below it; None if it trails code, or ends the file.
    """

    marker: Span
    value: Span
    code_line: int | None


def quality_comments(document: Document) -> Iterator[QualityComment]:
    source = document.source
    if MARKER.encode() not in source.data:
        return
    next_lines = NextLines(document)
    for comment in sorted(document.comments):
        if MARKER not in comment.text:
            continue
        line_start = source.line_starts[source.line_of(comment.start) - 1]
        trails_code = bool(re.compile(rb"\S").search(source.data, line_start, comment.start))
        code = next_lines.code_from(comment.end)
        code_line = None if trails_code or code == len(source.data) else source.line_of(code)
        for found in re.finditer(_MARKED_LINE, comment.text.encode()):
            marker = Span(*(comment.text_start + offset for offset in found.span(1)))
            start = comment.text_start + found.start(2)
            yield QualityComment(marker, Span(start, start + len(found[2].rstrip())), code_line)
