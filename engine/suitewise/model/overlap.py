"""What runs alongside a promise that is not awaited, and would be held back by an `await`."""

from bisect import bisect_left
from collections.abc import Iterator
from enum import Enum, auto
from typing import TYPE_CHECKING

from suitewise.model.api_calls import EVENT_WAITS, TEXT_ENTRY, ApiCall, Kind
from suitewise.model.call_graph import reachable
from suitewise.model.operations import PROMISE_CLASS, Operation
from suitewise.model.promises import Drop
from suitewise.model.tests import Test
from suitewise.resolve.api_table import RUNS_IN_BROWSER
from suitewise.resolve.values import PLAIN, Closure, ExpectApi, Expectation, External, TestApi
from suitewise.syntax.flow import always_leaves, awaited_at, path_outward, statement_of
from suitewise.syntax.nodes import (
    Assign,
    Await,
    Binary,
    Block,
    Call,
    Function,
    Group,
    Loop,
    Node,
    Return,
    Statement,
    Try,
)

if TYPE_CHECKING:
    from suitewise.model.file import SuiteFile

# Or a long test with many dropped promises would take quadratic time.
_MOST_NODES = 600
_LOOKING = (None, Kind.READ, Kind.WAIT, Kind.SLEEP)
_LOAD_WAITS = ("waitForLoadState", "waitForURL")


class Overlap(Enum):
    """How what comes later may depend on the promise being left to run."""

    NONE = auto()
    # A step that may be what lets it finish, or that looks at the page while it loads.
    STEP = auto()
    # A wait for an event, which would then start too late.
    EVENT = auto()
    # Code that may do either: its function's callers, or the far end of a long test.
    UNSEEN = auto()


def overlap_with(file: "SuiteFile", drop: Drop) -> tuple[Overlap, str]:
    """The first thing that may depend on it, and the name of that call if it is one."""
    api = file.api(drop.call)
    is_loading = api is not None and api.kind is Kind.NAVIGATION
    # A test that looks at a page while it loads has more to do: ending now would fail it.
    first_look: Node | None = None
    rest = _later(file, drop.at, set() if drop.is_assertion else None)
    for count, node in enumerate(rest):
        if node is None or count > _MOST_NODES:
            return Overlap.UNSEEN, ""
        if not isinstance(node, Call):
            if _may_release(node):
                return Overlap.STEP, ""
            continue
        later = file.api(node)
        is_loading = is_loading and (first_look is not None or node.name not in _LOAD_WAITS)
        if is_loading and first_look and not first_look.contains(node):
            return Overlap.STEP, ""
        if is_loading and _looks_at_an_element(file, node):
            first_look = statement_of(node)
        if api and later and _ends_typing(file, api, later):
            continue
        if found := _first_effect(file.operation(node)):
            return Overlap.EVENT if _awaits_an_event(file, node, found) else Overlap.STEP, node.name
    return Overlap.STEP if api and _holds_dialogs(file) else Overlap.NONE, ""


def _awaits_an_event(file: "SuiteFile", call: Call, effect: Operation) -> bool:
    """By a wait that is awaited or returned, or by a listener in a `new Promise`."""
    if effect.call.name in EVENT_WAITS:
        return isinstance(call.parent, (Await, Return))
    holder = call.function.parent if call.function else None
    is_listener = effect.kind is Kind.LISTENER and effect.call.name in ("on", "once")
    is_promise = isinstance(holder, Call) and file.callee(holder) == PROMISE_CLASS
    return is_listener and is_promise


def last_trigger(file: "SuiteFile", statement: Node) -> Node | None:
    """The last later statement of the block that does more than look, if code can follow it."""
    block = statement.parent
    for later in reversed(block.items if isinstance(block, Block) else ()):
        if later is statement:
            break
        if any(_first_effect(file.operation(call)) for call in file.calls_within(later)):
            return None if always_leaves(later) or isinstance(later, Function) else later
    return None


def _later(file: "SuiteFile", node: Node, helpers: set[Function] | None) -> Iterator[Node | None]:
    """Each node that may run after this one in its test. None stands for code out of sight.

    Given a set for the `helpers` that it has left, it goes on after their calls in this file. That
    is for assertions: whoever calls a helper that checks something means it to hold by then.
    """
    for child, parent in path_outward(node):
        for part in _parts_after(child, parent):
            yield from sorted(part.walk(), key=lambda each: each.end)
    function = node.enclosing_function()
    holder = function.parent if function else None
    callee = file.callee(holder) if isinstance(holder, Call) else None
    if holder and isinstance(callee, TestApi) and "step" in callee.path and awaited_at(holder):
        yield from _later(file, holder, helpers)
    elif function and helpers is not None and function.name and not isinstance(holder, Call):
        if function not in helpers:
            helpers.add(function)
            for call in file.script.calls_by_name.get(function.name, ()):
                if file.helper(call) is function:
                    yield from _later(file, call, helpers)
    elif not (isinstance(holder, Call) and isinstance(file.declarations.of_call(holder), Test)):
        yield None


def _parts_after(child: Node, parent: Node) -> Iterator[Node]:
    if isinstance(parent, Block):
        first = bisect_left(parent.items, child.end, key=lambda item: item.start)
        for index in range(first, len(parent.items)):
            yield parent.items[index]
    elif isinstance(parent, (Try, Loop, Group, Binary)):
        parts = filter(None, parent.children())
        yield from (each for each in parts if isinstance(parent, Loop) or each.start >= child.end)


def _may_release(node: Node) -> bool:
    """A handler may be waiting for a variable, and a promise from earlier for anything."""
    if isinstance(node, Assign):
        return node.operator != "declare"
    return isinstance(node, Await) and not isinstance(node.value, Call)


def _looks_at_an_element(file: "SuiteFile", call: Call) -> bool:
    api = file.api(call)
    if file.helper(call) or (api and (api.selector or api.on("Locator"))):
        return True
    return any(file.is_a(arg, "Locator") for arg in call.args)


def _ends_typing(file: "SuiteFile", typing: ApiCall, later: ApiCall) -> bool:
    """A key that is pressed after text was entered needs the text, and not the other way round."""
    if typing.name not in TEXT_ENTRY or later.name != "press":
        return False
    first, second = typing.call.receiver, later.call.receiver
    is_same = first and second and file.source.slice(first) == file.source.slice(second)
    return later.on("Keyboard") or bool(is_same and later.on("Locator"))


def _holds_dialogs(file: "SuiteFile") -> bool:
    """With a listener, an action that opens a dialog cannot end until someone answers it."""
    return any(
        wait.call.args and file.constant(wait.call.args[0]) == "dialog"
        for wait in file.api_calls("waitForEvent", "on", "once")
    )


def _first_effect(operation: Operation) -> Operation | None:
    """The call, here or in a helper, that does more than look at the page."""
    if not _only_looks(operation):
        return operation
    resolver = operation.resolver
    for visit, summary in reachable(resolver, operation.called, lambda each: each.callees):
        if found := next((each for each in summary.operations if not _only_looks(each)), None):
            return found
        if summary.is_partial or any(map(_may_release, visit.function.walk())):
            return operation
    return None


def _only_looks(operation: Operation) -> bool:
    """Whether the call itself changes nothing, and listens for nothing."""
    callee, api, call = operation.callee, operation.api, operation.call
    if operation.hides_code:
        return False
    if api:
        return api.kind in _LOOKING and api.name not in {*EVENT_WAITS, *RUNS_IN_BROWSER}
    if isinstance(callee, (ExpectApi, Expectation, TestApi, Closure)):
        return True
    if isinstance(callee, External) and callee.path[:1] == ("console",):
        return True
    # Data that is only worked out. A call for its effect alone may answer a request.
    is_for_effect = isinstance(call.parent, (Statement, Await))
    return not is_for_effect and operation.resolver.value(call, operation.context) is PLAIN
