"""The edits that several rules' fixes share."""

from suitewise.model.api_calls import ApiCall
from suitewise.model.assertions import Assertion
from suitewise.model.file import SuiteFile
from suitewise.model.reads import Read
from suitewise.patterns import pattern
from suitewise.rule import Change
from suitewise.syntax.flow import holder_of, statement_after, statement_of
from suitewise.syntax.nodes import Await, Block, Call, Member, Node, Statement

STATE_MATCHERS = {
    "isVisible": "toBeVisible",
    "isHidden": "toBeHidden",
    "isEnabled": "toBeEnabled",
    "isDisabled": "toBeDisabled",
    "isChecked": "toBeChecked",
    "isEditable": "toBeEditable",
}
_AWAIT = pattern(rb"await\s*")
# Without a semicolon before it, a line that begins like this continues the one above.
_CONTINUES = pattern(rb"[(\[`+\-/*<]")


def text_of(file: SuiteFile, node: Node) -> str:
    """An expression as written, with its parentheses and casts."""
    return file.source.slice(file.script.outer_span(node))


def can_await(node: Node) -> bool:
    function = node.enclosing_function()
    return (
        function is not None
        and function.is_async
        and function.body is not None
        and function.body.contains(node)
    )


def await_advice(node: Node) -> str:
    return "Add `await`." if can_await(node) else "Await it, in an async function."


def awaiting(node: Node) -> tuple[Change, ...]:
    return () if isinstance(node.parent, Await) else (Change(node.start, node.start, "await "),)


def without_await(file: SuiteFile, node: Node) -> Change | None:
    """None where what is left would join the line above, or turn a comment into a division."""
    keyword = _AWAIT.match(file.source.data, node.start)
    if keyword is None or file.source.data.startswith(b"/", keyword.end()):
        return None
    if statement_of(node).start == node.start and _continues_previous_line(file, keyword.end()):
        return None
    return Change(node.start, keyword.end(), "")


def _continues_previous_line(file: SuiteFile, offset: int) -> bool:
    return _CONTINUES.match(file.source.data, offset) is not None


def whole_statement(call: Call) -> Statement | None:
    """The statement that is nothing but this call, awaited or not."""
    holder = holder_of(call)
    return holder if isinstance(holder, Statement) else None


def removal(file: SuiteFile, statement: Statement) -> Change | None:
    """Takes a statement out of its block, with its line if it has that to itself."""
    source = file.source
    if not isinstance(statement.parent, Block):
        return None
    after = statement_after(statement)
    if after is not None and _continues_previous_line(file, after.start):
        return Change(statement.start, statement.end, ";")
    first = source.line_span(source.line_of(statement.start))
    last_line = source.line_of(statement.end)
    last = source.line_span(last_line)
    before, rest = source.data[first.start : statement.start], source.data[statement.end : last.end]
    if before.strip() or rest.strip() or last_line == len(source.line_starts):
        return Change(statement.start, statement.end + len(rest) - len(rest.lstrip()), "")
    return Change(first.start, source.line_starts[last_line], "")


def receiver_text(file: SuiteFile, call: Call) -> str | None:
    """What a method is called on, as written, with any parentheses and casts."""
    callee = call.callee
    if not isinstance(callee, Member) or callee.index is not None:
        return None
    link = file.source.data[file.script.outer_span(callee.object).end : callee.name_start]
    return text_of(file, callee.object) if link.strip() == b"." else None


def locator_text(file: SuiteFile, api: ApiCall) -> str | None:
    """The locator that a read such as `page.isVisible(selector)` looks at."""
    receiver = receiver_text(file, api.call)
    if receiver and api.selector:
        return f"{receiver}.locator({text_of(file, api.selector)})"
    return receiver if api.on("Locator") else None


def arguments_text(file: SuiteFile, args: list[Node]) -> str:
    return ", ".join(text_of(file, arg) for arg in args)


def restated(
    file: SuiteFile, assertion: Assertion, subject: str, matcher: str
) -> tuple[Change, ...]:
    """Keeps the `expect` and its message; replaces the subject and all after the parenthesis."""
    assert assertion.subject is not None
    old = file.script.outer_span(assertion.subject)
    return (
        Change(old.start, old.end, subject),
        Change(assertion.expect.end, assertion.whole.end, f".{matcher}"),
    )


def web_first(
    file: SuiteFile, assertion: Assertion, locator: str, matcher: str
) -> tuple[Change, ...]:
    return *awaiting(assertion.whole), *restated(file, assertion, locator, matcher)


def retrying(file: SuiteFile, assertion: Assertion, read: Read, matcher: str) -> tuple[Change, ...]:
    """Hands the matcher the locator in place of a read that stands in the `expect`."""
    is_inline = read.is_direct and read.call.parent is assertion.subject
    locator = locator_text(file, read.api) if is_inline else None
    return web_first(file, assertion, locator, matcher) if locator else ()


def through_locator(file: SuiteFile, api: ApiCall, rest: str) -> tuple[Change, ...] | None:
    """Turns `page.method(selector, …)` into `page.locator(selector)` followed by `rest`."""
    callee = api.call.callee
    if api.selector is None or not isinstance(callee, Member) or callee.index is not None:
        return None
    text = f"locator({text_of(file, api.selector)}){rest}"
    return (Change(callee.name_start, api.call.end, text),)
