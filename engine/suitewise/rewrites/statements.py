"""Removes and adds statements, in code with semicolons or without."""

from suitewise.model.file import SuiteFile
from suitewise.patterns import pattern
from suitewise.resolve.values import TestApi
from suitewise.rule import Change
from suitewise.source import Span
from suitewise.syntax.flow import holder_of, statement_after
from suitewise.syntax.nodes import Block, Call, Member, Node, Statement

# Without a semicolon before it, a line that begins like this continues the one above.
_CONTINUES = pattern(rb"[(\[`+\-/*<]")
_ABOUT_THE_NEXT_LINE = pattern(r"-next-line\b|@ts-(?:ignore|expect-error)\b")


def continues_previous_line(file: SuiteFile, offset: int) -> bool:
    return _CONTINUES.match(file.source.data, offset) is not None


def whole_statement(call: Call) -> Statement | None:
    """The statement that is nothing but this call, awaited or not."""
    holder = holder_of(call)
    return holder if isinstance(holder, Statement) else None


def removal(file: SuiteFile, statement: Node) -> Change | None:
    """Takes a statement out of its block, with its line if it has that to itself."""
    source = file.source
    if not isinstance(statement.parent, Block) or is_below_a_directive(file, statement):
        return None
    start, end = statement.start, _own_end(file, statement)
    after = statement_after(statement)
    is_guarded = end < statement.end and source.data.endswith(b";", 0, statement.end)
    if after is not None and not is_guarded and continues_previous_line(file, after.start):
        return Change(start, end, ";")
    first = source.line_span(source.line_of(start))
    last_line = source.line_of(end)
    before, rest = (
        source.data[first.start : start],
        source.data[end : source.line_span(last_line).end],
    )
    if before.strip() or rest.strip() or last_line == len(source.line_starts):
        return Change(start, end + len(rest) - len(rest.lstrip()), "")
    return Change(first.start, source.line_starts[last_line], "")


def insertion_after(file: SuiteFile, statement: Node, code: str) -> Change:
    """Adds a statement after one in a block, on a line of its own where that one ends its line."""
    source, end = file.source, _own_end(file, statement)
    line_end = source.line_span(source.line_of(end)).end
    has_semicolon = source.data.endswith(b";", 0, end)
    rest = source.data[end:line_end].strip()
    if rest and not rest.startswith(b"//"):
        return Change(end, end, f"{'' if has_semicolon else ';'} {code};")
    line = source.line(source.line_of(statement.start))
    indent = line[: len(line) - len(line.lstrip())]
    # A statement that ends in a brace says nothing of the style, and needs nothing after it.
    is_bare = not source.data.endswith((b";", b"}"), 0, end)
    return Change(line_end, line_end, f"\n{indent}{code}{'' if is_bare else ';'}")


def insertion_before(file: SuiteFile, statement: Node, code: str) -> Change:
    """Adds a statement before one in a block, and above its comments where it begins its line."""
    source, start = file.source, _first_line_start(file, statement)
    if start is None:
        return Change(statement.start, statement.start, f"{code}; ")
    indent = source.slice(
        Span(source.line_span(source.line_of(statement.start)).start, statement.start)
    )
    has_semicolon = source.data.endswith(b";", 0, _own_end(file, statement))
    needs_one = has_semicolon or continues_previous_line(file, statement.start)
    return Change(start, start, f"{indent}{code}{';' if needs_one else ''}\n")


def own_lines(file: SuiteFile, statement: Node) -> Span | None:
    """The lines of a statement and of the comments right above it, unless it shares them."""
    source, start, end = file.source, _first_line_start(file, statement), _own_end(file, statement)
    line = source.line_of(end)
    rest = source.data[end : source.line_span(line).end].strip()
    if start is None or (rest and not rest.startswith(b"//")) or line == len(source.line_starts):
        return None
    return Span(start, source.line_starts[line])


def _first_line_start(file: SuiteFile, statement: Node) -> int | None:
    source, start, found = file.source, statement.start, None
    while True:
        line = source.line_span(source.line_of(start))
        if source.data[line.start : start].strip():
            return found
        found, comment = line.start, file.script.comment_before(start)
        if comment is None or source.data[comment.end : start].strip():
            return found
        if source.line_of(comment.end) < source.line_of(start) - 1:
            return found
        start = comment.start


def without_only(file: SuiteFile, callee: Node) -> Change | None:
    """None where `only` is another object's name for `test.only`."""
    if not isinstance(callee, Member) or callee.name != "only":
        return None
    if not isinstance(file.value(callee.object), TestApi):
        return None
    return Change(file.script.outer_span(callee.object).end, callee.end, "")


def _own_end(file: SuiteFile, statement: Node) -> int:
    """Without semicolons, a statement takes in the comments below it and the `;` of `;[1, 2]`."""
    data = file.source.data
    if not data.endswith(b";", 0, statement.end):
        return _code_before(file, statement.end)
    end = _code_before(file, statement.end - 1)
    return statement.end if not data[end : statement.end - 1].strip(b" \t") else end


def _code_before(file: SuiteFile, offset: int) -> int:
    """Where the last code before an offset ends, past blanks and comments."""
    while True:
        comment = file.script.comment_starting_before(offset)
        if comment and comment.end >= offset:
            offset = comment.start
        elif file.source.data[offset - 1 : offset].isspace():
            offset -= 1
        else:
            return offset


def is_below_a_directive(file: SuiteFile, statement: Node) -> bool:
    """With the statement gone, it would speak for a line that it was not written for."""
    comment = file.script.comment_before(statement.start)
    if comment is None or file.source.data[comment.end : statement.start].strip():
        return False
    return _ABOUT_THE_NEXT_LINE.search(comment.text) is not None
