"""Strict JSON, read for where its parts lie.

The standard parser gives no offsets, forgets repeated keys, accepts NaN, and fails on deep
nesting and on very long integers. This one checks the syntax without building the values.
"""

import json
import re
from typing import NamedTuple

from suitewise.source import Span

# Left to `re` to compile on first use, since most runs import this module and never call it.
_TOKEN = (
    rb"[ \t\r\n]*+(?:"
    rb'(?P<string>"(?:[^"\\\x00-\x1f]++|\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})*+")'
    rb"|(?P<scalar>(?:-?(?:0|[1-9][0-9]*+)(?:\.[0-9]++)?(?:[eE][+-]?[0-9]++)?|true|false|null)"
    rb"(?![\w.]))"
    rb"|(?P<mark>[][{}:,])"
    rb"|(?P<end>\Z)"
    rb'|(?P<other>"|[^][{}:, \t\r\n"]++))'
)
_VALUE, _KEY, _COLON, _MORE, _NOTHING = range(5)


class Member(NamedTuple):
    key: str
    key_span: Span
    value: Span


class Flaw(NamedTuple):
    """A syntax error, and where it is."""

    span: Span
    message: str


class Scanned(NamedTuple):
    """One value. If it is an object, `members` are its own, as far as they could be read."""

    members: tuple[Member, ...]
    flaw: Flaw | None


def scan(data: bytes, within: Span) -> Scanned:
    """Reads `within` as one JSON value."""
    members: list[Member] = []
    closers: list[bytes] = []
    expected, may_close = _VALUE, False
    key = within
    value_start = last = within.start
    for token in re.compile(_TOKEN).finditer(data, *within):
        kind = token.lastgroup or ""
        text, (start, end) = token[kind], token.span(kind)
        if expected == _NOTHING and kind == "end":
            break
        depth = len(closers)
        closes = may_close and text == closers[-1]
        may_close = False
        if expected == _VALUE and not closes and depth == 1:
            value_start = start
        if closes or (expected == _VALUE and kind in ("string", "scalar")):
            if closes:
                closers.pop()
            if closers == [b"}"]:
                members.append(Member(string_at(data, key), key, Span(value_start, end)))
            expected, may_close = (_MORE, True) if closers else (_NOTHING, False)
        elif expected == _VALUE and text in (b"{", b"["):
            closers.append(b"}" if text == b"{" else b"]")
            expected, may_close = _KEY if text == b"{" else _VALUE, True
        elif expected == _KEY and kind == "string":
            key = Span(start, end) if depth == 1 else key
            expected = _COLON
        elif expected == _COLON and text == b":":
            expected = _VALUE
        elif expected == _MORE and text == b",":
            expected = _KEY if closers[-1] == b"}" else _VALUE
        else:
            span = Span(max(within.start, last - 1), last) if kind == "end" else Span(start, end)
            return Scanned(tuple(members), Flaw(span, _problem(expected, text, closers)))
        last = end
    return Scanned(tuple(members), None)


def string_at(data: bytes, span: Span) -> str:
    """The value of a scanned string. Half a surrogate pair, which nothing can print, is a `?`."""
    text = data[span.start : span.end].decode()
    if "\\" not in text:
        return text[1:-1]
    return str(json.loads(text)).encode(errors="replace").decode()


def shortened(text: str) -> str:
    """A piece of the user's JSON, fit for a one-line message."""
    shown = "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text[:30])
    return shown + "…" if len(text) > 30 else shown


def _problem(expected: int, found: bytes, closers: list[bytes]) -> str:
    if found == b'"':
        return "a string is not closed, or holds a raw control character or a bad escape"
    if expected == _MORE:
        wanted = f"`,` or `{closers[-1].decode()}`"
    else:
        wanted = {_VALUE: "a value", _KEY: "a key in double quotes", _COLON: "`:`"}.get(
            expected, "nothing more on this line"
        )
    shown = f"`{shortened(found.decode(errors='replace'))}`" if found else "the end of the line"
    return f"expected {wanted}, found {shown}"
