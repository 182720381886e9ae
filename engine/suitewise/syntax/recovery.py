"""Makes the most of a file with syntax errors, such as one that is being typed."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from tree_sitter import Node as Cst

from suitewise.patterns import pattern
from suitewise.source import Span, Spanned
from suitewise.syntax.parsing import parse
from suitewise.syntax.splitting import Token, Tokens, blocks, statements, tokenise
from suitewise.syntax.tokens import IMPORT_CALL

_CLOSERS = {"(": b")", "[": b"]", "{": b"}"}
# The grammar fails on these inside `<…>`. A name stands in; the type is still read from the text.
_IMPORTED_TYPE = pattern(rb"(?<=typeof\s)%b|%b(?=\s*\.\s*[A-Z])" % (IMPORT_CALL, IMPORT_CALL))
_MOST_UNCLOSED = 20
# How many times over a file may be parsed in pieces.
_MOST_PASSES = 12


class Parsed(NamedTuple):
    """A tree and its errors, in order and apart. `data` may have gained closing brackets.

    `apart` has the tree of each statement that was parsed alone, by the start of its stand-in.
    """

    root: Cst
    data: bytes
    errors: list[Span]
    apart: Mapping[int, Cst] = MappingProxyType({})


def parse_leniently(root: Cst, data: bytes, path: str) -> Parsed:
    """Keeps each error from spreading to the code after it, as far as that can be done."""
    if not root.has_error:
        return Parsed(root, data, [])
    named = _IMPORTED_TYPE.sub(lambda found: b"_" * len(found[0]), data)
    if named != data and not (again := parse(named, path).root_node).has_error:
        return Parsed(again, data, [])
    parsed = Parsed(root, data, _errors(root))
    tokens = tokenise(data)
    if tokens and (isolated := _Isolation(parsed, tokens, path).result()):
        return isolated
    return _with_brackets_closed(parsed, path)


def touches(errors: Sequence[Span], span: Spanned) -> bool:
    """Whether one of these errors, which are in order, lies in a span or on its edge."""
    index = bisect_left(errors, span.start, key=lambda error: error.end)
    return index < len(errors) and errors[index].start <= span.end


class _Isolation:
    """Parses alone each innermost statement that the grammar fails on, and the rest without it."""

    def __init__(self, parsed: Parsed, tokens: Tokens, path: str) -> None:
        self._parsed, self._tokens, self._path = parsed, tokens, path
        self._text = bytearray(parsed.data)
        self._apart: dict[int, Cst] = {}
        self._bytes_left = _MOST_PASSES * len(parsed.data)

    def result(self) -> Parsed | None:
        self._isolate(self._tokens.top)
        if not self._apart:
            return None
        root = parse(bytes(self._text), self._path).root_node
        errors = _merged([one for tree in (root, *self._apart.values()) for one in _errors(tree)])
        if root.has_error and _extent(errors) >= _extent(self._parsed.errors):
            return None
        return Parsed(root, self._parsed.data, errors, self._apart)

    def _isolate(self, block: Sequence[Token]) -> None:
        for run in statements(block):
            span = Span(run[0].start, run[-1].end)
            if not touches(self._parsed.errors, span) or not (tree := self._failed_parse(span)):
                continue
            known = len(self._apart)
            for inner in blocks(run):
                self._isolate(inner.inner)
            if len(self._apart) == known or (tree := self._failed_parse(span)):
                self._apart[span.start] = tree
                self._put_stand_in(span)

    def _failed_parse(self, span: Span) -> Cst | None:
        self._bytes_left -= span.end - span.start
        if self._bytes_left < 0:
            return None
        tree = parse(bytes(self._text[span.start : span.end]), self._path)
        return tree.root_node_with_offset(span.start, (0, 0)) if tree.root_node.has_error else None

    def _put_stand_in(self, span: Span) -> None:
        """The statement `0;`, at the same length. Comments stay, since they hold directives."""
        text, comments = self._text, self._tokens.comments
        text[span.start : span.end] = b";".rjust(span.end - span.start)
        text[span.start] = ord("0")
        first, last = (
            bisect_left(comments, edge, key=lambda comment: comment.start)
            for edge in (span.start, span.end)
        )
        for comment in comments[first:last]:
            kept = self._parsed.data[comment.start : comment.end]
            kept += b"\n" * kept.startswith(b"//")
            text[comment.start : comment.start + len(kept)] = kept


def _with_brackets_closed(parsed: Parsed, path: str) -> Parsed:
    """One bracket left open turns all the rest into an error, so it is closed if that helps."""
    data = parsed.data
    closers = _unclosed(_broken(parsed.root)[-1])
    if not 0 < len(closers) <= _MOST_UNCLOSED:
        return parsed
    closed = b"".join((data, b"\n", *closers))
    again = parse(closed, path).root_node
    errors = _errors(again)
    if _extent(errors) >= _extent(parsed.errors):
        return parsed
    inside = [error for error in errors if error.end < len(data)]
    last_start = min([len(data), *(error.start for error in errors[len(inside) :])])
    return Parsed(again, closed, [*inside, Span(last_start, len(closed))])


def _errors(root: Cst) -> list[Span]:
    return [Span(cst.start_byte, cst.end_byte) for cst in _broken(root)]


def _merged(errors: list[Span]) -> list[Span]:
    merged: list[Span] = []
    for error in sorted(errors, key=lambda error: (error.start, error.end)):
        if merged and error.start < merged[-1].end:
            merged[-1] = Span(merged[-1].start, max(merged[-1].end, error.end))
        else:
            merged.append(error)
    return merged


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
