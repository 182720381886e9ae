"""Converts between the engine's lines and columns and the protocol's positions."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from functools import cached_property

from lsprotocol import types

from suitewise.findings import Edit, Range

BOM = "\ufeff"
# Not `splitlines`: U+2028, U+0085 and form feed end no line in the protocol.
_LINE_END = re.compile(r"\r\n|\r|\n")
_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")
_WIDE = {"utf-8": re.compile("[^\0-\x7f]"), "utf-16": re.compile("[\U00010000-\U0010ffff]")}


def lines_with_ends(text: str) -> list[str]:
    return _LINE.findall(text)


class Positions:
    """Positions in one text, counted in the code units that the client asked for.

    The engine counts characters from 1 and does not see a byte order mark; a client that left the
    mark in its buffer counts it.
    """

    def __init__(self, text: str, encoding: str) -> None:
        self._text = text
        self._encoding = encoding
        self._wide: dict[int, tuple[list[int], list[int]]] = {}

    @cached_property
    def _lines(self) -> list[str]:
        return _LINE_END.split(self._text) if "\r" in self._text else self._text.split("\n")

    def line(self, line: int) -> str:
        """The text of a line, from 1, as the engine sees it."""
        if not 1 <= line <= len(self._lines):
            return ""
        return self._lines[line - 1][self._mark(line - 1) :]

    def position(self, line: int, column: int) -> types.Position:
        if line > len(self._lines):
            line, column = len(self._lines), len(self._lines[-1]) + 1
        row = max(0, line - 1)
        index = min(column - 1 + self._mark(row), len(self._lines[row]))
        return types.Position(line=row, character=self._units(row, index))

    def range(self, where: Range) -> types.Range:
        return types.Range(start=self.position(*where[:2]), end=self.position(*where[2:]))

    def whole_line(self, line: int) -> types.Range:
        text = self.line(line)
        indent = len(text) - len(text.lstrip())
        return self.range(Range(line, indent + 1, line, len(text) + 1))

    def place(self, position: types.Position) -> tuple[int, int]:
        """The engine's line and column. A position past the end of a line means its end."""
        if position.line >= len(self._lines):
            return len(self._lines), len(self.line(len(self._lines))) + 1
        row = position.line
        indexes = range(len(self._lines[row]) + 1)
        index = bisect_right(indexes, position.character, key=lambda at: self._units(row, at)) - 1
        return row + 1, max(0, index - self._mark(row)) + 1

    def index(self, position: types.Position) -> int:
        """Into the whole text."""
        line, column = self.place(position)
        above = sum(map(len, lines_with_ends(self._text)[: line - 1]))
        return above + self._mark(line - 1) + column - 1

    def text_edits(self, edits: Iterable[Edit]) -> list[types.TextEdit]:
        found = _LINE_END.search(self._text)
        newline = found[0] if found else "\n"
        return [
            types.TextEdit(range=self.range(edit.range), new_text=_LINE_END.sub(newline, edit.text))
            for edit in edits
        ]

    def _mark(self, row: int) -> int:
        return int(row == 0 and self._text.startswith(BOM))

    def _units(self, row: int, index: int) -> int:
        text = self._lines[row]
        if text.isascii() or self._encoding not in _WIDE:
            return index
        # Tabled once, so that many findings on one long line do not each measure it.
        if row not in self._wide:
            places, extra = [], [0]
            for wide in _WIDE[self._encoding].finditer(text):
                places.append(wide.start())
                width = len(wide[0].encode()) if self._encoding == "utf-8" else 2
                extra.append(extra[-1] + width - 1)
            self._wide[row] = places, extra
        places, extra = self._wide[row]
        return index + extra[bisect_left(places, index)]
