"""Promises that nothing waits for."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from suitewise.model.api_calls import LISTENING
from suitewise.model.operations import PROMISE_CLASS
from suitewise.model.setting import TIMERS
from suitewise.resolve.api_table import PLAIN_MATCHERS
from suitewise.resolve.fixtures import use_calls
from suitewise.resolve.language import COMBINATORS, is_file_access
from suitewise.resolve.playwright import LOCATOR
from suitewise.resolve.values import (
    UNKNOWN,
    ApiMethod,
    Closure,
    Expectation,
    External,
    Promise,
    Signature,
    TestApi,
    Value,
    alternatives,
)
from suitewise.syntax.flow import enclosing_loop, holder_of, statement_after, statement_of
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
    Try,
    Unary,
)
from suitewise.syntax.scopes import Binding, declared_as

if TYPE_CHECKING:
    from suitewise.model.file import SuiteFile

_OURS = (ApiMethod, Closure, Expectation, Signature, TestApi)
_CHAINING = ("then", "finally")
_PRODUCES_ARRAY = ("map", "flatMap")
_TESTS_EACH = ("filter", "find", "findIndex", "findLast", "findLastIndex", "some", "every")


class Drop(NamedTuple):
    """A call whose promise is let go.

    `how` is statement, stored, condition or callback. `at` is where an `await` belongs.
    """

    call: Call
    how: str
    at: Node
    is_assertion: bool = False
    is_deliberate: bool = False
    # It tells a `new Promise` around it when it is done, and is waited for in that way.
    settles_a_promise: bool = False
    ends_a_fixture: bool = False
    is_file_access: bool = False


def dropped_promises(file: "SuiteFile") -> Iterator[Drop]:
    for call in file.calls:
        parent = call.parent
        if type(parent) is Await or call.is_new:
            continue
        if type(parent) is Call or (type(parent) is Member and parent.name not in _CHAINING):
            continue
        drop = None if _gives_no_promise(file.callee(call)) else _fate(file, call)
        if drop is None:
            continue
        callees = alternatives(file.callee(call))
        is_ours = all(isinstance(each, _OURS) or is_file_access(each) for each in callees)
        if is_ours and type(file.value(call)) is Promise and not file.in_browser(call):
            settles = _settles_a_promise(file, drop)
            yield drop._replace(
                is_assertion=_is_retrying_assertion(file, call),
                is_deliberate=_is_deliberate(file, drop) or (settles and _catches(file, call)),
                settles_a_promise=settles,
                ends_a_fixture=_ends_a_fixture(file, call),
                is_file_access=any(map(is_file_access, callees)),
            )


def _gives_no_promise(callee: Value) -> bool:
    """A quick answer for most calls that stand alone: tests, locators and one-shot matchers."""
    if type(callee) is Expectation:
        is_built_in = callee.matcher in PLAIN_MATCHERS and not callee.expect.matchers
        return is_built_in and not callee.deferred
    if type(callee) is ApiMethod:
        return callee.result is LOCATOR
    return type(callee) is TestApi and not callee.path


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
    listens = isinstance(listener, Call) and listener.name in LISTENING + TIMERS
    return not function.is_async and (listens or bool(api and api.on("Route", "Dialog")))


def _settles_a_promise(file: "SuiteFile", drop: Drop) -> bool:
    """Whether it is handed the `resolve` of a promise around it, or its helper calls that."""
    function, helper = drop.call.function, file.helper(drop.call)
    for outer in function.outward() if function and drop.how == "statement" else ():
        maker = outer.parent
        if isinstance(maker, Call) and file.callee(maker) == PROMISE_CLASS:
            resolvers: list[Binding] = outer.params[0] if outer.params else []
            places = [drop.at, helper] if helper and outer in set(helper.outward()) else [drop.at]
            reads = (read for each in resolvers for read in each.reads)
            return any(place.contains(read) for read in reads for place in places)
    return False


def _ends_a_fixture(file: "SuiteFile", call: Call) -> bool:
    """Whether it is a fixture's `use`, with no teardown after it to run too early."""
    function, statement = call.function, statement_of(call)
    return (
        function is not None
        and call in use_calls(function)
        and all(fixture.path for fixture in function.params[0])
        and statement.parent is function.body
        and isinstance(statement, Statement)
        and statement_after(call) is None
    )


def _catches(file: "SuiteFile", call: Call) -> bool:
    """Whether its helper has a `catch`, and so lets no error go astray."""
    helper = file.helper(call)
    return helper is not None and any(
        (isinstance(node, Try) and node.handler)
        or (isinstance(node, Call) and node.name == "catch")
        for node in helper.walk(into_functions=False)
    )


def async_iterations(file: "SuiteFile") -> Iterator[Drop]:
    """The calls of an array's methods that let go of the promises of an async callback."""
    for name in ("forEach", *_PRODUCES_ARRAY, *_TESTS_EACH):
        for call in file.script.calls_by_name.get(name, ()):
            callback = file.value(call.args[0]) if call.args else None
            if not isinstance(callback, Closure) or not callback.node.is_async:
                continue
            if not _is_on_an_array(file, call) or file.in_browser(call):
                continue
            is_here = callback.context.module is file.module
            results = callback.node.results
            waits = callback.node.awaits or (is_here and any(map(file.is_promise, results)))
            if name in _TESTS_EACH:
                yield Drop(call, "condition", call)
            elif waits and name == "forEach":
                yield Drop(call, "callback", call)
            elif waits and (drop := _fate(file, call, is_many=True)):
                yield drop if drop.at is not call else drop._replace(how="callback")


def _is_on_an_array(file: "SuiteFile", call: Call) -> bool:
    """Streams and promise libraries have methods of the same names, which do wait."""
    if call.receiver is None or isinstance(file.callee(call), (Closure, Signature)):
        return False
    receiver = file.value(call.receiver)
    is_foreign = receiver is UNKNOWN or isinstance(receiver, External)
    if call.name == "forEach":
        return True
    if type(receiver) is Promise or (isinstance(receiver, External) and bool(receiver.package)):
        return False
    return not (is_foreign and isinstance(call.parent, Await))


def is_result_unused(file: "SuiteFile", promise: Node) -> bool:
    """Whether a promise is at most waited for: in place, in a `Promise.all`, or by a variable."""
    parent = promise.parent
    if isinstance(holder_of(promise), Statement):
        return True
    if isinstance(parent, ArrayLiteral) and isinstance(combined := parent.parent, Call):
        return is_combinator(file, combined) and is_result_unused(file, combined)
    variable = declared_as(promise)
    if variable is None or variable.exported or variable.sole_value is not promise:
        return False
    return all(
        declared_as(read) is None and is_result_unused(file, read) for read in variable.reads
    )


def _is_retrying_assertion(file: "SuiteFile", call: Call) -> bool:
    """`resolves` and `rejects` make a promise too, but look only once."""
    if not isinstance(file.callee(call), Expectation):
        return False
    assertion = file.operation(call).assertion
    return assertion is None or {"resolves", "rejects"}.isdisjoint(assertion.modifiers)


def _fate(file: "SuiteFile", call: Call, is_many: bool = False) -> Drop | None:
    """Follows a call's value outward until something uses it or lets it go.

    With `is_many`, the value is an array of promises.
    """
    node: Node = call
    at, how = node, ""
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
        for read in reversed(binding.reads)
    )
