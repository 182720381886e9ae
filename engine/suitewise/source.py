"""A file's bytes as text: encoding, line ends, and offsets turned into lines and columns."""

import codecs
import json
import re
from bisect import bisect_left, bisect_right
from functools import cached_property
from typing import NamedTuple, Protocol

from suitewise.errors import Unreadable
from suitewise.findings import Range
from suitewise.patterns import pattern

# The codecs that write a file back in the byte order of its mark.
_CODECS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
}
_ESCAPED_BYTE = pattern("[\udc80-\udcff]")
_NOT_TEXT = "not text in any supported encoding"
_LONE_CR = pattern(rb"\r(?!\n)")
LINE_END = pattern(r"\r\n|\r|\n")
_BODY = pattern(rb"=>|\{")
_BINARY = pattern(rb"[\x00-\x08]")


class Spanned(Protocol):
    """Anything with byte offsets into `Source.data`: a `Span`, a syntax node, a comment."""

    @property
    def start(self) -> int: ...
    @property
    def end(self) -> int: ...


class Span(NamedTuple):
    """A stretch of `Source.data`, as byte offsets."""

    start: int
    end: int


class Opening(NamedTuple):
    """The start of something long, cut to a line. It is `known_by` the same code in any layout."""

    start: int
    end: int
    known_by: Span


class Source:
    """A file's text, with its lines and columns. Raises `Unreadable` for a binary file.

    `text` escapes each byte that is not UTF-8, so that a fix writes it back as it was. `data` is
    what gets parsed: valid UTF-8, with such a byte as its Latin-1 letter and a lone CR as LF.
    """

    def __init__(self, raw: bytes) -> None:
        self.raw = raw
        codec = json.detect_encoding(raw)
        try:
            self.text = text = raw.decode(codec, "surrogateescape")
        except UnicodeDecodeError:
            raise Unreadable(_NOT_TEXT) from None
        self.mark = raw[: len("".encode(codec))]
        self._codec = _CODECS.get(self.mark, codec)
        escapes = () if text.isascii() else set(_ESCAPED_BYTE.findall(text))
        if escapes and (self._codec != "utf-8" or _BINARY.search(raw)):
            raise Unreadable(_NOT_TEXT)
        self.encoding = "latin-1" if escapes else self._codec
        self._letters = {ord(escape): ord(escape) & 0xFF for escape in escapes}
        data = (text.translate(self._letters) if escapes else text).encode()
        self.data = _LONE_CR.sub(b"\n", data) if b"\r" in data else data
        self._lines: dict[int, str] = {}

    @cached_property
    def newline(self) -> str:
        found = LINE_END.search(self.text)
        return found[0] if found else "\n"

    @cached_property
    def line_starts(self) -> list[int]:
        return [0, *map(re.Match.end, re.finditer(b"\n", self.data))]

    def slice(self, span: Spanned) -> str:
        return self.data[span.start : span.end].decode(errors="replace")

    def line_of(self, offset: int) -> int:
        return bisect_right(self.line_starts, offset)

    def line_span(self, line: int) -> Span:
        """A line without its line end."""
        starts = self.line_starts
        start = starts[line - 1]
        end = starts[line] - 1 if line < len(starts) else len(self.data)
        return Span(start, end - 1 if end > start and self.data[end - 1] == 0x0D else end)

    def first_line(self, span: Spanned) -> Opening:
        end = min(span.end, self.line_span(self.line_of(span.start)).end)
        # It is known by what comes before its body, so that an edit in there leaves it the same.
        body = _BODY.search(self.data, span.start, span.end)
        return Opening(span.start, end, Span(span.start, body.start() if body else span.end))

    def line(self, line: int) -> str:
        # Shared, so that many findings on one long line do not each hold a copy of it.
        if line not in self._lines:
            self._lines[line] = self.slice(self.line_span(line))
        return self._lines[line]

    def position(self, offset: int) -> tuple[int, int]:
        line = self.line_of(offset)
        start = self.line_starts[line - 1]
        if len(self.text) == len(self.data):
            return line, offset - start + 1
        trailing = self._trailing_bytes
        return line, offset - start + 1 - bisect_left(trailing, offset) + bisect_left(
            trailing, start
        )

    @cached_property
    def _trailing_bytes(self) -> list[int]:
        """The offsets of the bytes that continue a character, and so take no column."""
        return [found.start() for found in re.finditer(rb"[\x80-\xbf]", self.data)]

    def offset(self, line: int, column: int) -> int:
        return self.line_starts[line - 1] + len(self.line(line)[: column - 1].encode())

    def range(self, span: Spanned) -> Range:
        return Range(*self.position(span.start), *self.position(span.end))

    def encode(self, text: str) -> bytes:
        """`text` saved the way this file was."""
        return self.mark + text.encode(self._codec, "surrogateescape")

    def escaped(self, text: str) -> str:
        """`text` as `self.text` spells it, so that code which a fix moves keeps its bytes."""
        return text.translate({letter: escape for escape, letter in self._letters.items()})
