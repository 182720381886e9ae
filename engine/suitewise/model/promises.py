"""Promises that nothing waits for."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from suitewise.model.api_calls import EVENT_WAITS, LISTENING, Kind
from suitewise.model.setting import TIMERS
from suitewise.resolve.language import COMBINATORS
from suitewise.resolve.values import (
    ApiMethod,
    Closure,
    Expectation,
    External,
    Promise,
    Signature,
    TestApi,
    alternatives,
)
from suitewise.syntax.flow import enclosing_loop, statement_after
from suitewise.syntax.nodes import (
    ArrayLiteral,
    Assign,
    Await,
    Binary,
    Branch,
    Call,
    Function,
    Group,
    Loop,
    Member,
    Name,
    Node,
    Return,
    Spread,
    Statement,
    Unary,
)
from suitewise.syntax.scopes import unaliased

if TYPE_CHECKING:
    from suitewise.model.file import SuiteFile

_OURS = (ApiMethod, Closure, Expectation, Signature, TestApi)
_CHAINING = ("then", "finally")
_PRODUCES_ARRAY = ("map", "flatMap")
_TESTS_EACH = ("filter", "find", "findIndex", "some", "every")


class Drop(NamedTuple):
    """A call whose promise is let go.

    `how` is statement, stored, condition or callback. `at` is where an `await` belongs.
    """

    call: Call
    how: str
    at: Node
    is_assertion: bool = False
    is_deliberate: bool = False
    is_safe_to_await: bool = False


def dropped_promises(file: "SuiteFile") -> Iterator[Drop]:
    for call in file.calls:
        parent = call.parent
        if type(parent) is Await or call.is_new:
            continue
        if type(parent) is Call or (type(parent) is Member and parent.name not in _CHAINING):
            continue
        drop = _fate(file, call)
        if drop is None:
            continue
        is_ours = all(isinstance(each, _OURS) for each in alternatives(file.callee(call)))
        if is_ours and type(file.value(call)) is Promise and not file.in_browser(call):
            yield drop._replace(
                is_assertion=_is_retrying_assertion(file, call),
                is_deliberate=_is_deliberate(file, drop),
                is_safe_to_await=_is_safe_to_await(file, drop),
            )


def _is_deliberate(file: "SuiteFile", drop: Drop) -> bool:
    """Whether nobody could wait for it, with or without `await`."""
    call, function, api = drop.call, drop.call.function, file.api(drop.call)
    if drop.how == "condition":
        return False
    if function is None:
        # A script's `main()`.
        return api is None or drop.at is not call
    if isinstance(call.callee, Function):
        return True
    listener = function.parent
    listens = isinstance(listener, Call) and listener.name in (*LISTENING, *TIMERS)
    return not function.is_async and (listens or bool(api and api.on("Route", "Dialog")))


def _is_safe_to_await(file: "SuiteFile", drop: Drop) -> bool:
    """Only a bare action is.

    It may have been left running so that the next line catches its event, or because it opens a
    dialog, and so cannot end until that is answered.
    """
    api, following = file.api(drop.call), statement_after(drop.at)
    if api is None or api.kind not in (Kind.ACTION, Kind.NAVIGATION):
        return False
    is_bare = drop.at is drop.call and isinstance(drop.call.parent, Statement)
    catches_event = following is not None and any(
        call.name in EVENT_WAITS for call in file.calls_within(following)
    )
    expects_dialog = any(
        wait.call.function is drop.call.function
        and wait.call.args
        and file.constant(wait.call.args[0]) == "dialog"
        for wait in file.api_calls("waitForEvent", "on", "once")
    )
    return is_bare and not (catches_event or expects_dialog)


def async_for_each(file: "SuiteFile") -> Iterator[Call]:
    """The `forEach` calls whose callback waits for something, which they do not."""
    for call in file.script.calls_by_name.get("forEach", ()):
        callback = unaliased(call.args[0]) if call.args else None
        if isinstance(callback, Function) and callback.is_async and call.receiver is not None:
            waits = callback.awaits or any(map(file.is_promise, callback.results))
            if waits and not file.helper(call) and not file.in_browser(call):
                yield call


def _is_retrying_assertion(file: "SuiteFile", call: Call) -> bool:
    """`resolves` and `rejects` make a promise too, but look only once."""
    if not isinstance(file.callee(call), Expectation):
        return False
    assertion = file.operation(call).assertion
    return assertion is None or {"resolves", "rejects"}.isdisjoint(assertion.modifiers)


def _fate(file: "SuiteFile", call: Call) -> Drop | None:
    """Follows a call's value outward until something uses it or lets it go."""
    node: Node = call
    at, how = node, ""
    is_many = False
    while (parent := node.parent) is not None:
        match parent:
            case Member():
                chained = parent.parent
                if is_many or not isinstance(chained, Call) or parent.object is not node:
                    return None
                if parent.name != "finally" and (parent.name != "then" or len(chained.args) > 1):
                    return None
                parent = chained
                at = at if how else chained
            case Call():
                if not is_many or parent.callee is node or not is_combinator(file, parent):
                    return None
                at, how, is_many = parent, "", False
            case Statement() | Group(kind="unused"):
                return Drop(call, how or "statement", at)
            case Assign():
                return Drop(call, how or "stored", at) if _is_never_read(parent, node) else None
            case Function() | Return():
                function = parent if isinstance(parent, Function) else parent.enclosing_function()
                iteration = function.parent if function else None
                if function is None or function.is_async or not isinstance(iteration, Call):
                    return None
                if is_many or iteration.receiver is None or iteration.arg(0) is not function:
                    return None
                if isinstance(file.callee(iteration), _OURS):
                    return None
                if iteration.name == "forEach" or iteration.name in _TESTS_EACH:
                    return Drop(call, "callback", at)
                if iteration.name not in _PRODUCES_ARRAY:
                    return None
                parent, how, is_many = iteration, "callback", True
            case Branch() | Loop() if parent.test is node:
                return None if is_many else Drop(call, "condition", at)
            case Unary(operator="!"):
                return None if is_many else Drop(call, "condition", at)
            case Binary(operator="&&" | "||") if parent.left is node:
                return None if is_many else Drop(call, "condition", at)
            case Branch() | Binary(operator="&&" | "||" | "??" | ",") | Spread():
                pass
            case ArrayLiteral():
                how, is_many = how or "callback", True
            case Await() if is_many:
                pass
            case _:
                return None
        node = parent
    return None


def is_combinator(file: "SuiteFile", call: Call) -> bool:
    return call.name in COMBINATORS and file.callee(call) == External("", ("Promise", call.name))


def _is_never_read(assignment: Assign, value: Node) -> bool:
    target = assignment.target
    if assignment.value is not value or not isinstance(target, Name) or target.binding is None:
        return False
    binding = target.binding
    if binding.exported or binding.kind == "other" or binding.name.startswith("_"):
        return False
    if assignment.operator != "declare" and not isinstance(assignment.parent, Statement):
        return False
    if not binding.reads:
        return True
    function = assignment.enclosing_function()
    if binding.function is not function or enclosing_loop(assignment):
        return False
    return all(
        read.start < assignment.start and read.enclosing_function() is function
        for read in binding.reads
    )
