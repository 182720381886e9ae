"""A file's bytes as text: encoding, line ends, and offsets turned into lines and columns."""

import codecs
import re
from bisect import bisect_left, bisect_right
from functools import cached_property
from typing import NamedTuple, Protocol

from suitewise.errors import Unreadable
from suitewise.findings import Range
from suitewise.patterns import pattern

# UTF-32 comes first because its little-endian mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_LONE_CR = pattern(rb"\r(?!\n)")
_LINE_END = pattern(r"\r\n|\r|\n")
_BINARY = pattern(rb"[\x00-\x08]")
_SNIFFED_BYTES = 1024


class Spanned(Protocol):
    """Anything with byte offsets into `Source.data`: a `Span`, a syntax node, a comment."""

    @property
    def start(self) -> int: ...
    @property
    def end(self) -> int: ...


class Span(NamedTuple):
    start: int
    end: int


class Source:
    """`data` is the text as UTF-8, with no byte order mark and each lone CR turned into LF."""

    def __init__(self, raw: bytes) -> None:
        self.raw = raw
        self.mark, self.encoding, self.text = _decode(raw)
        data = raw[len(self.mark) :] if self.encoding == "utf-8" else self.text.encode()
        self.data = _LONE_CR.sub(b"\n", data) if b"\r" in data else data
        self._lines: dict[int, str] = {}

    @cached_property
    def newline(self) -> str:
        found = _LINE_END.search(self.text)
        return found[0] if found else "\n"

    @cached_property
    def line_starts(self) -> list[int]:
        return [0, *(found.end() for found in re.finditer(b"\n", self.data))]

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
        return self.mark + text.encode(self.encoding)


def _decode(raw: bytes) -> tuple[bytes, str, str]:
    mark, encoding = next(((m, e) for m, e in _MARKS if raw.startswith(m)), (b"", None))
    encoding = encoding or _unmarked_utf16(raw) or "utf-8"
    body = raw[len(mark) :]
    try:
        return mark, encoding, body.decode(encoding)
    except UnicodeDecodeError:
        if encoding != "utf-8" or _BINARY.search(body):
            raise Unreadable("not text in any supported encoding") from None
    # Latin-1 maps every byte to a character and back, so other 8-bit encodings survive a fix.
    return mark, "latin-1", body.decode("latin-1")


def _unmarked_utf16(raw: bytes) -> str | None:
    head = raw[:_SNIFFED_BYTES]
    even, odd = head[::2].count(0), head[1::2].count(0)
    if max(even, odd) * 4 <= len(head):
        return None
    return "utf-16-be" if even > odd else "utf-16-le"
