"""Splits a script into statements by its brackets and line ends, where the grammar has failed."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from suitewise.patterns import pattern
from suitewise.source import Span
from suitewise.syntax.tokens import REGEX_LITERAL

_TOKEN = pattern(
    rb"""(?P<comment>//[^\n]*|/\*(?s:.*?)(?:\*/|\Z))"""
    rb"""|"(?:[^"\\\n]|\\\r?(?s:.))*+"?|'(?:[^'\\\n]|\\\r?(?s:.))*+'?"""
    rb"""|[\w$#\x80-\xff]+|=>|\+\+|--|\S"""
)
_REGEX = pattern(REGEX_LITERAL.encode())
_TEMPLATE_TEXT = pattern(rb"(?:[^`\\$]|\\(?s:.)|\$(?!\{))*+(`|\$\{)")
_WORD = pattern(rb"[\w$#\x80-\xff]")
_CLOSERS = {b"(": b")", b"[": b"]", b"{": b"}", b"${": b"}"}
_MOST_LEVELS = 100

_JOINS = frozenset(b"in of instanceof as satisfies extends implements from else".split())
_CONTINUES = _JOINS | {b"catch", b"finally"}
_NEEDS_MORE = _JOINS | frozenset(
    b"await new typeof keyof delete const let var export import default do class function".split()
)
_BEFORE_REGEX = _NEEDS_MORE | {b"return", b"case", b"throw", b"yield"}
_BEFORE_BLOCK = frozenset(b"( => else try catch finally do static".split())
_HAS_BODY = frozenset(
    b"@ if for while switch try function class interface enum namespace module global".split()
)
_LONGEST_HEAD = 6
_HAS_HEAD = frozenset(b"if for while".split())


class Token(NamedTuple):
    """A word, a sign, a literal, or a pair of brackets, whose `text` is the opening one."""

    start: int
    end: int
    text: bytes
    starts_line: bool
    inner: Sequence["Token"] = ()


class Tokens(NamedTuple):
    """A script's outermost tokens, and all its comments."""

    top: list[Token]
    comments: list[Span]


def tokenise(data: bytes) -> Tokens | None:
    """None if the brackets do not pair up."""
    level: list[Token] = []
    comments: list[Span] = []
    opened: list[tuple[Token, list[Token]]] = []
    offset = 0
    while found := _TOKEN.search(data, offset):
        text, start, offset = found[0], found.start(), found.end()
        if found["comment"]:
            comments.append(Span(start, offset))
            continue
        if text == b"/" and _expects_operand(level):
            if regex := _REGEX.match(data, start):
                text, offset = b"'", regex.end()
        starts_line = bool(level) and data.find(b"\n", level[-1].end, start) >= 0
        token = Token(start, offset, text, starts_line)
        if text in (b")", b"]", b"}"):
            if not opened or _CLOSERS[opened[-1][0].text] != text:
                return None
            inner, (opener, level) = level, opened.pop()
            level.append(opener._replace(end=offset, inner=inner))
            if opener.text != b"${":
                continue
            token = Token(offset, offset, b"`", False)
        if token.text == b"`":
            rest = _TEMPLATE_TEXT.match(data, offset)
            if rest is None:
                return None
            offset = rest.end()
            token = token._replace(end=offset, text=rest[1])
        if token.text not in _CLOSERS:
            level.append(token)
        elif len(opened) < _MOST_LEVELS:
            opened.append((token, level))
            level = []
        else:
            return None
    return None if opened else Tokens(level, comments)


def statements(tokens: Sequence[Token]) -> Iterator[list[Token]]:
    """The statements of a block, without the labels of a `switch`."""
    run: list[Token] = []
    for token in tokens:
        if run and _ends_before(run, token):
            yield run
            run = []
        run.append(token)
        is_label = run[0].text == b"case" or (run[0].text == b"default" and len(run) == 2)
        if token.text == b":" and is_label:
            run = []
    if run:
        yield run


def blocks(statement: Sequence[Token]) -> Iterator[Token]:
    """The outermost braces that hold statements, and not members or types."""
    is_bare = statement[0].text == b"{"
    yield from statement[:is_bare]
    yield from _blocks_after_a_head(statement[is_bare:])


def _blocks_after_a_head(tokens: Sequence[Token]) -> Iterator[Token]:
    has_return_type = is_class = False
    for index, token in enumerate(tokens):
        before = tokens[index - 1] if index else None
        if token.text == b"class" and not (before and before.text == b"."):
            is_class = True
        elif token.text == b"{" and is_class:
            is_class = False
            yield from _blocks_after_a_head(token.inner)
        elif token.text == b"{" and before and before.text in _BEFORE_BLOCK:
            yield token
        elif token.text == b"{" and before and has_return_type and _may_end(before):
            has_return_type = False
            yield token
        elif token.inner:
            yield from _blocks_after_a_head(token.inner)
        elif token.text in (b":", b";", b"=", b"=>"):
            has_return_type = token.text == b":" and before is not None and before.text == b"("


def _ends_before(run: list[Token], token: Token) -> bool:
    last = run[-1]
    if token.text == b"else" or (token.text == b"while" and run[0].text == b"do" and len(run) == 2):
        return False
    if last.text == b";":
        return True
    if token.text == b"{":
        # A block on its own, unless it is the body of what the line above declares.
        has_body = any(each.text in _HAS_BODY for each in run[:_LONGEST_HEAD])
        return token.starts_line and _may_end(last) and (last.text == b"{" or not has_body)
    may_start = token.text == b"@" or (_WORD.match(token.text) and token.text not in _CONTINUES)
    if not may_start or not (token.starts_line or last.text == b"{"):
        return False
    before = run[-2].text if len(run) > 1 else b""
    if before == b"." and _WORD.match(last.text):
        return run[0].text != b"@"
    is_head = last.text == b"(" and before in _HAS_HEAD and [t.text for t in run[-3:-2]] != [b"."]
    is_decorator = run[0].text == b"@" and last.text != b"{"
    return _may_end(last) and not is_head and not is_decorator


def _may_end(token: Token) -> bool:
    if _WORD.match(token.text):
        return token.text not in _NEEDS_MORE
    return token.text in (b"++", b"--") or token.text[:1] in b"([{'\"`>!"


def _expects_operand(level: list[Token]) -> bool:
    if not level:
        return True
    text = level[-1].text
    # After `<` it closes a JSX tag.
    return text in _BEFORE_REGEX or text == b"!" or (text != b"<" and not _may_end(level[-1]))
