"""The shell commands in YAML values, at their places in the file."""

import re
from collections.abc import Iterator

from suitewise.errors import Unreadable
from suitewise.pipelines.model import Command, Tolerance
from suitewise.pipelines.scripts import Scripts
from suitewise.pipelines.shell import read_commands
from suitewise.pipelines.yaml_tree import Node

# Aliases let a small file name one script a billion times.
_MOST_WORK = 200_000
_PROPERTIES = re.compile(rb"(?:[&!]\S*\s+)*+")
_FOLD = re.compile(rb"(?<![\r\n])\r?\n(?![ \t]*+\r?\n)")
_ESCAPES = {b"\\n": b" \n", b"\\t": b"  ", b'\\"': b' "', b"\\\\": b" \\", b"\\\n": b"  "}
_TRUE = ("true", "yes", "on")


class ShellReader:
    """Reads the scripts of one YAML file, within a budget of work."""

    def __init__(self, data: bytes, scripts: Scripts) -> None:
        self.data = data
        self.scripts: set[Node] = set()
        self._package_scripts = scripts
        self._work = 0

    def commands(
        self, value: Node, folder: str = "", hides_pipes: bool = False
    ) -> tuple[Command, ...]:
        """Of one script, or of a list of lines that run in one shell."""
        commands: list[Command] = []
        for line in self.flattened(value):
            if line.text:
                self.scripts.add(line)
                self.spend(len(line.text) // 20)
                commands += read_commands(self._script(line), line.start, hides_pipes)
        return self._package_scripts.marked(commands, folder)

    def flattened(self, value: Node) -> Iterator[Node]:
        pending = [value]
        while pending:
            node = pending.pop()
            self.spend(1 + len(node.items))
            pending += reversed(node.items)
            if node.text or node.pairs:
                yield node

    def spend(self, work: int) -> None:
        self._work += work
        if self._work > _MOST_WORK + len(self.data):
            raise Unreadable("its YAML aliases expand too far")

    def _script(self, scalar: Node) -> bytes:
        """The scalar's value, padded with spaces so that each byte keeps its place."""
        raw = self.data[scalar.start : scalar.end]
        properties = _PROPERTIES.match(raw)
        start, end = properties.end() if properties else 0, len(raw)
        if scalar.style in ("|", ">"):
            start = raw.find(b"\n", start) + 1 or end
        elif scalar.style:
            start, end = start + 1, end - 1
        text = raw[start:end]
        if scalar.style != "|":
            text = _FOLD.sub(lambda found: b" " * len(found[0]), text)
        if scalar.style == '"':
            text = re.sub(rb"(?s)\\.", lambda found: _ESCAPES.get(found[0], b"  "), text)
        elif scalar.style == "'":
            text = text.replace(b"''", b" '")
        return b" " * start + text


def tolerance(node: Node, key: str) -> Tolerance | None:
    """A setting that is plainly true. An expression may be either."""
    pair = node.pair(key)
    if pair is None or pair[1].text.lower() not in _TRUE:
        return None
    name, value = pair
    return Tolerance(name.start, max(name.end, value.end), f"{key}: {value.text}")
