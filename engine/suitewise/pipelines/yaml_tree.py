"""YAML as a tree with byte offsets. An alias shares its anchor's node and is never expanded."""

import re
from collections.abc import Iterator
from typing import Any

import yaml

from suitewise.document import Comment
from suitewise.errors import Unreadable
from suitewise.source import Source

MAX_DEPTH = 100
_MOST_MERGED = 100

# Each odd byte becomes one private-use character. The parser's columns are then byte offsets, and
# it sees no line break that an editor does not.
_ODD_BYTES = [byte for byte in range(256) if byte > 126 or (byte < 32 and byte not in b"\t\r\n")]
_DISGUISE = {byte: 0xE000 + byte for byte in _ODD_BYTES}
_DISGUISED = re.compile("[\ue000-\ue0ff]+")
_COMMENT = re.compile(rb"(?<![^\s])#([^\r\n]*)")


class Node:
    """A YAML value. A scalar has `text`, a sequence `items` and a mapping `pairs`."""

    __slots__ = ("start", "end", "text", "style", "items", "pairs")

    def __init__(self, start: int = 0, end: int = 0) -> None:
        self.start = start
        self.end = end
        self.text = ""
        self.style = ""
        self.items: list[Node] = []
        self.pairs: dict[str, tuple[Node, Node]] = {}

    def __bool__(self) -> bool:
        return bool(self.text or self.items or self.pairs)

    def __getitem__(self, key: str) -> "Node":
        """An empty node if there is no such key."""
        pair = self.pair(key)
        return pair[1] if pair else MISSING

    def pair(self, key: str) -> "tuple[Node, Node] | None":
        """The key's own node and its value, looking through `<<` merges."""
        pending = [self]
        for _ in range(_MOST_MERGED):
            if not pending:
                break
            node = pending.pop()
            if key in node.pairs:
                return node.pairs[key]
            if "<<" in node.pairs:
                pending += reversed(node.pairs["<<"][1].listed()[:_MOST_MERGED])
        return None

    def listed(self) -> "list[Node]":
        """For the keys that take one value or a list of them."""
        return self.items or ([self] if self else [])


MISSING = Node()


class Tree:
    """A parsed YAML file. `nodes` holds each node once, in file order. Raises `Unreadable`."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.roots: list[Node] = []
        self.nodes: list[Node] = []
        self.scalars: list[Node] = []
        text = source.data.decode("latin-1").translate(_DISGUISE)
        try:
            self._build(yaml.parse(text, Loader=getattr(yaml, "CBaseLoader", yaml.BaseLoader)))
        except yaml.MarkedYAMLError as error:
            where = f" on line {error.problem_mark.line + 1}" if error.problem_mark else ""
            raise Unreadable(f"not valid YAML{where}: {error.problem}") from None

    def comments(self) -> Iterator[Comment]:
        data, start = self.source.data, 0
        for scalar in (*self.scalars, Node(len(data), len(data))):
            for found in _COMMENT.finditer(data, start, scalar.start):
                yield Comment(*found.span(), found[1].decode(), found.start(1))
            start = scalar.end

    def _build(self, events: Iterator[Any]) -> None:
        anchors: dict[str, Node] = {}
        open_nodes: list[tuple[Node, list[Node]]] = []
        for event in events:
            if isinstance(event, yaml.CollectionEndEvent):
                node, children = open_nodes.pop()
                if isinstance(event, yaml.MappingEndEvent):
                    pairs = zip(children[::2], children[1::2], strict=False)
                    node.pairs = {key.text: (key, value) for key, value in pairs}
                else:
                    node.items = children
                node.end = max([node.start, *(child.end for child in children)])
            if not isinstance(event, yaml.NodeEvent):
                continue
            if isinstance(event, yaml.AliasEvent):
                node = anchors.get(event.anchor or "", MISSING)
            else:
                node = self._node(event)
                anchors[event.anchor or ""] = node
            (open_nodes[-1][1] if open_nodes else self.roots).append(node)
            if isinstance(event, yaml.CollectionStartEvent):
                open_nodes.append((node, []))
                if len(open_nodes) > MAX_DEPTH:
                    raise Unreadable(f"YAML nested more than {MAX_DEPTH} deep")

    def _node(self, event: Any) -> Node:
        start = self._offset(event.start_mark)
        node = Node(start, start)
        if isinstance(event, yaml.ScalarEvent):
            node.end += len(self.source.data[start : self._offset(event.end_mark)].rstrip())
            node.text = (
                event.value if event.value.isascii() else _DISGUISED.sub(_plain, event.value)
            )
            node.style = event.style or ""
            self.scalars.append(node)
        self.nodes.append(node)
        return node

    def _offset(self, mark: Any) -> int:
        starts = self.source.line_starts
        return (
            int(starts[mark.line] + mark.column)
            if mark.line < len(starts)
            else len(self.source.data)
        )


def _plain(run: re.Match[str]) -> str:
    return bytes(ord(char) - 0xE000 for char in run[0]).decode(errors="replace")
