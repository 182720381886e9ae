"""Where a comment can stand in JavaScript and TypeScript."""

from collections.abc import Iterator
from itertools import groupby

from tree_sitter import Node

from suitewise.source import Source, Span
from suitewise.suppressions.comment_places import Places
from suitewise.syntax.parsing import parse

_SOLID = frozenset(("template_string", "template_literal_type", "string", "comment"))
_TEXT = frozenset(("jsx_text", "html_character_reference"))


class ScriptPlaces(Places):
    """Reads the solid spans, and JSX, from a script's syntax tree."""

    def __init__(self, path: str, source: Source) -> None:
        self._source = source
        self._root = parse(source.data, path).root_node
        super().__init__(source, self._solid_spans(), "//")

    def is_among_jsx_children(self, line: int) -> bool:
        start = self._source.line_starts[line - 1]
        around = self._root.descendant_for_byte_range(start - 1, start + 1) if start else None
        return around is not None and around.type in ("jsx_element", "jsx_text")

    def _solid_spans(self) -> Iterator[Span]:
        pending = [self._root]
        while pending:
            node = pending.pop()
            if node.type in _SOLID:
                yield Span(node.start_byte, node.end_byte)
                continue
            children = node.children
            if node.type == "jsx_element":
                yield from self._running_text(children)
            pending += (child for child in children if child.start_point[0] < child.end_point[0])

    def _running_text(self, children: list[Node]) -> Iterator[Span]:
        """A comment between two lines of text would remove the space between them."""
        for is_text, run in groupby(children, lambda child: child.type in _TEXT):
            if is_text:
                nodes = list(run)
                end = nodes[-1].end_byte
                text = self._source.data[nodes[0].start_byte : end].lstrip()
                yield Span(end - len(text), end - len(text) + len(text.rstrip()))
