"""The edits that put a wait into a test. A probe tries the very ones that are offered later."""

from itertools import islice

from suitewise.model.file import SuiteFile
from suitewise.rewrites import can_await, removal, whole_statement
from suitewise.rule import Change
from suitewise.runs.probed import Replacement
from suitewise.syntax.flow import statement_of, statements_before
from suitewise.syntax.nodes import Await, Block, Call, Node, Statement


def sleep_statement(call: Call) -> Statement | None:
    """The statement of a block that does nothing but await this call."""
    statement = whole_statement(call)
    is_plain = statement and isinstance(call.parent, Await) and isinstance(statement.parent, Block)
    return statement if is_plain else None


def replacing(file: SuiteFile, sleep: Call, wait: Replacement | None) -> tuple[Change, ...]:
    """Puts `wait`, or nothing, in a sleep's place. No edits if that would lose a comment."""
    statement = sleep_statement(sleep)
    if statement is None:
        return ()
    if any(statement.start <= each.start < statement.end for each in file.comments):
        return ()
    if wait is None:
        return tuple(filter(None, [removal(file, statement)]))
    awaited = Change(sleep.start, sleep.end, wait.name if wait.starts else wait.code)
    if not wait.starts:
        return (awaited,)
    start = _starting(file, statement, wait)
    return (start, awaited) if start else ()


def waiting_before(file: SuiteFile, call: Call, wait: Replacement) -> tuple[Change, ...]:
    """Makes the statement of a call wait for something that an earlier one brings about."""
    statement = statement_of(call)
    start = _starting(file, statement, wait) if can_await(call) else None
    return (start, _above(file, statement, f"await {wait.name}")) if start else ()


def _starting(file: SuiteFile, statement: Node, wait: Replacement) -> Change | None:
    earlier = next(islice(statements_before(statement), max(wait.starts - 1, 0), None), None)
    return _above(file, earlier, f"const {wait.name} = {wait.code}") if earlier else None


def _above(file: SuiteFile, statement: Node, code: str) -> Change:
    """A new statement, which goes above the comments of an old one: they may be directives."""
    source, start = file.source, statement.start

    def indent_of(offset: int) -> bytes:
        return source.data[source.line_starts[source.line_of(offset) - 1] : offset]

    if indent_of(start).strip():
        return Change(start, start, f"{code}; ")
    while (comment := file.script.comment_before(start)) and not indent_of(comment.start).strip():
        between = source.data[comment.end : start]
        if between.strip() or between.count(b"\n") != 1:
            break
        start = comment.start
    is_bare = source.data[statement.start : statement.start + 1].isalpha() and not any(
        source.data[each.end - 1 : each.end] == b";"
        for each in (statement.parent.children() if statement.parent else ())
        if each
    )
    indent = indent_of(start).decode()
    lines = code.replace("\n", f"\n{indent}")
    return Change(start, start, f"{lines}{'' if is_bare else ';'}\n{indent}")
