"""Promises that nothing waits for."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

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
from suitewise.syntax.flow import enclosing_loop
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

if TYPE_CHECKING:
    from suitewise.model.file import SuiteFile

_OURS = (ApiMethod, Closure, Expectation, Signature, TestApi)
_CHAINING = ("then", "finally")
_PRODUCES_ARRAY = ("map", "flatMap")
_TESTS_EACH = ("filter", "find", "findIndex", "some", "every")


class Drop(NamedTuple):
    """`how` is statement, stored, condition or callback. `at` is where an `await` belongs."""

    call: Call
    how: str
    at: Node
    is_assertion: bool = False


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
            yield drop._replace(is_assertion=_is_retrying_assertion(file, call))


def _is_retrying_assertion(file: "SuiteFile", call: Call) -> bool:
    """`resolves` and `rejects` make a promise too, but look only once."""
    if not isinstance(file.callee(call), Expectation):
        return False
    link = call.receiver
    while isinstance(link, Member) and link.name == "not":
        link = link.object
    return not (isinstance(link, Member) and link.name in ("resolves", "rejects"))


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
