"""Makes the most of a file with syntax errors, such as one that is being typed."""

from typing import NamedTuple

from tree_sitter import Node as Cst

from suitewise.source import Span
from suitewise.syntax.parsing import parse

_CLOSERS = {"(": b")", "[": b"]", "{": b"}"}
_MOST_UNCLOSED = 20


class Parsed(NamedTuple):
    """A tree and its errors, in order and apart. `data` may have gained closing brackets."""

    root: Cst
    data: bytes
    errors: list[Span]


def parse_leniently(root: Cst, data: bytes, path: str) -> Parsed:
    """One bracket left open turns all the rest into an error, so it is closed if that helps."""
    if not root.has_error:
        return Parsed(root, data, [])
    broken = _broken(root)
    parsed = Parsed(root, data, [Span(cst.start_byte, cst.end_byte) for cst in broken])
    closers = _unclosed(broken[-1])
    if not 0 < len(closers) <= _MOST_UNCLOSED:
        return parsed
    closed = b"".join((data, b"\n", *closers))
    again = parse(closed, path).root_node
    errors = [Span(cst.start_byte, cst.end_byte) for cst in _broken(again)]
    if _extent(errors) >= _extent(parsed.errors):
        return parsed
    inside = [error for error in errors if error.end < len(data)]
    last_start = min([len(data), *(error.start for error in errors[len(inside) :])])
    return Parsed(again, closed, [*inside, Span(last_start, len(closed))])


def _broken(root: Cst) -> list[Cst]:
    found = []
    pending = [root] if root.has_error else []
    while pending:
        cst = pending.pop()
        inner = [] if cst.is_error else [child for child in cst.children if child.has_error]
        if inner:
            pending += reversed(inner)
        else:
            found.append(cst)
    return found


def _unclosed(error: Cst) -> list[bytes]:
    closers: list[bytes] = []
    for child in error.children:
        if child.type in _CLOSERS:
            closers.append(_CLOSERS[child.type])
        elif closers and child.type.encode() == closers[-1]:
            closers.pop()
    return closers[::-1]


def _extent(errors: list[Span]) -> int:
    return sum(error.end - error.start for error in errors)
