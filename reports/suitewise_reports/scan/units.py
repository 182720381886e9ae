"""Divides a file into the parts that run together, and finds the parts that never do."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator

from tree_sitter import Node

from suitewise.source import Span
from suitewise_reports.scan.facts import Case, Unit
from suitewise_reports.scan.outline import Declaration, Outline, nodes_around

_CALLED_UNNAMED = re.compile(
    r"(?i)_?(set_?up|tear_?down|before|after|pytest_|dispose|initialize).*"
    r"|__\w+__|constructor|init|(test)?main|ServeHTTP|RoundTrip|(un)?marshal\w+"
)
# Any other mark may hand its declaration to a framework.
_PLAIN_MARKS = {"fixture", "staticmethod", "classmethod", "allow", "cfg", "derive", "inline"}
_NEVER = re.compile(rb"\bif\s*+\(?\s*+(?:false|False)\s*+[):{]")


class Units:
    """The tree of a file's units. `tests` are the spans of its test code."""

    def __init__(
        self, outline: Outline, cases: dict[Case, Unit], off: list[Span], tests: list[Span]
    ) -> None:
        self.main, self.test = Unit(), Unit()
        # The unit that begins, or goes on again, at each offset.
        self._starts, self._units = [0], [self.main]
        parts = [(span, Unit(is_off=True), 1) for span in (*off, *_never_taken(outline))]
        parts += [(Span(case.start, case.end), unit, 2) for case, unit in cases.items()]
        parts += [(span, self.test, 0) for span in tests]
        for each in outline.declarations:
            is_member = not each.parent or each.parent.kind in ("type", "other")
            if is_member and each.name and each.kind in ("function", "type", "value"):
                in_test = is_within(tests, each.name_start)
                parts.append((each.span, Unit(each.name, _needs_a_call(outline, each, in_test)), 3))
        around = [(len(outline.data) + 1, self.main)]
        for span, unit, _ in sorted(parts, key=lambda p: (p[0].start, -p[0].end, p[2])):
            self._close(around, span.start)
            end, parent = around[-1]
            if unit.name and parent.line:
                continue
            if unit is not self.test:
                parent.parts.append(unit)
            around.append((min(span.end, end), unit))
            self._starts.append(span.start)
            self._units.append(unit)
        self._close(around, len(outline.data))

    def at(self, offset: int) -> Unit:
        return self._units[bisect_right(self._starts, offset) - 1]

    def _close(self, around: list[tuple[int, Unit]], offset: int) -> None:
        while around[-1][0] <= offset:
            self._starts.append(around.pop()[0])
            self._units.append(around[-1][1])


def is_within(spans: list[Span], offset: int) -> bool:
    index = bisect_right(spans, offset, key=lambda span: span.start)
    return index > 0 and offset < spans[index - 1].end


def merged(spans: Iterable[Span]) -> list[Span]:
    found: list[Span] = []
    for span in sorted(spans):
        if found and span.start <= found[-1].end:
            found[-1] = Span(found[-1].start, max(found[-1].end, span.end))
        else:
            found.append(span)
    return found


def switched_off(outline: Outline, cases: list[Case], skips: list[int]) -> list[Span]:
    """Skipped tests, the blocks and classes that a skip stands over, and blocks with no other."""
    spans = merged(Span(case.start, case.end) for case in cases)
    off = [Span(c.start, c.end) for c in cases if c.is_off or _holds(skips, c.start, c.end)]
    starts = sorted(case.name_start for case in cases)
    helpers = merged(each.span for each in outline.declared("function"))
    for skip in (s for s in skips if not is_within(spans, s) and not is_within(helpers, s)):
        block = next(
            (n for n in nodes_around(outline, skip) if _holds(starts, *n.byte_range)), None
        )
        before = outline.code[max(0, skip - 40) : skip].rpartition(b"\n")[2]
        if block and (block.parent or not before or before.startswith(b"pytestmark")):
            off.append(Span(*block.byte_range))
    off = merged(off)
    running = [start for start in starts if not is_within(off, start)]

    def is_idle(node: Node) -> bool:
        return node.type == "call_expression" and not _holds(running, *node.byte_range)

    blocks = (node for span in off for node in nodes_around(outline, span.start) if is_idle(node))
    return merged([*off, *(Span(*node.byte_range) for node in blocks)])


def _holds(offsets: list[int], start: int, end: int) -> bool:
    return bisect_left(offsets, start) < bisect_left(offsets, end)


def _never_taken(outline: Outline) -> Iterator[Span]:
    for found in _NEVER.finditer(outline.code):
        branch = next(nodes_around(outline, found.start()))
        if body := branch.child_by_field_name("consequence"):
            yield Span(*body.byte_range)


def _needs_a_call(outline: Outline, declaration: Declaration, in_test: bool) -> bool:
    """Whether it runs only if other code names it. A runner or a library may call it unasked."""
    node, parent = declaration.node, declaration.parent
    value = node.child_by_field_name("value")
    if declaration.kind == "value" and not (value and "function" in value.type):
        return False
    marks = declaration.marks
    heading = outline.code[max(0, node.start_byte - 16) : declaration.name_start]
    return not (
        any(mark.name not in _PLAIN_MARKS or "autouse" in mark.arguments for mark in marks)
        or _CALLED_UNNAMED.fullmatch(declaration.name)
        or re.search(rb"\b(export default|override|impl)\b", heading)
        or (parent and (parent.name == declaration.name or (parent.bases and not in_test)))
        or (node.parent and node.parent.type == "object" and not in_test)
        or (node.child_by_field_name("receiver") and declaration.name.startswith("Test"))
    )
