"""The setting of a step: whether it is awaited, and under what conditions it runs."""

from collections.abc import Iterator
from enum import Flag, auto
from typing import NamedTuple

from suitewise.model.api_calls import LISTENING, READS
from suitewise.model.operations import Operation, Visit
from suitewise.model.reads import reads_behind
from suitewise.resolve.callbacks import ITERATING
from suitewise.resolve.values import Promise, TestApi, present
from suitewise.syntax.flow import always_leaves, awaited_at, is_guarded, path_outward
from suitewise.syntax.nodes import (
    Binary,
    Block,
    Branch,
    Call,
    Function,
    Group,
    Loop,
    Name,
    Node,
    Try,
)

TIMERS = ("setTimeout", "setInterval")


class Setting(Flag):
    """How a step runs. A step in a helper also has the setting of each call that leads to it."""

    PLAIN = 0
    # The test goes on while it runs, for good or until a later `await`.
    UNAWAITED = auto()
    CONDITION = auto()
    PAGE_CONDITION = auto()
    LOOP = auto()
    PAGE_LOOP = auto()
    # In a listener or a route handler, which runs at any time or never.
    HANDLER = auto()
    RETRIED = auto()
    CAUGHT = auto()


class Guard(NamedTuple):
    """A condition on which a call depends. `other` is the code that runs in its place."""

    test: Node
    other: Node | None


def setting_of(operation: Operation) -> Setting:
    """Within the call's own function."""
    facts, key = operation.context.facts, (Setting, operation.call)
    if key not in facts:
        facts[key] = _find_setting(operation)
    found: Setting = facts[key]
    return found


def setting_of_callback(operation: Operation, handed: Visit) -> Setting:
    """What a call adds to the setting of a function that it is handed."""
    call, callback = operation.call, handed.function
    assertion = operation.assertion
    if assertion and assertion.retries:
        waited_for = awaited_at(assertion.whole)
        return Setting.RETRIED if waited_for else Setting.RETRIED | Setting.UNAWAITED
    if call.name in LISTENING or call.name in TIMERS:
        return Setting.HANDLER
    if call.name in ITERATING and call.receiver:
        loop = _loop_over(operation, call.receiver)
        waiter = awaited_at(call) if call.name == "map" else None
        is_waited_for = waiter is not None and waiter.contains(call)
        is_left_running = not is_waited_for and _gives_a_promise(operation, handed)
        return loop | Setting.UNAWAITED if is_left_running else loop
    is_sure = isinstance(operation.callee, TestApi) or call.name in ("finally", "Promise")
    is_sure = is_sure or (call.name == "then" and call.arg(1) is not callback)
    if is_sure:
        return Setting.PLAIN
    # `cleanup.add(() => remove(page))` only keeps it for later.
    is_put_off = not awaited_at(call) and _gives_a_promise(operation, handed)
    return Setting.CONDITION | Setting.UNAWAITED if is_put_off else Setting.CONDITION


def _gives_a_promise(near: Operation, handed: Visit) -> bool:
    callback, context = handed
    values = (near.resolver.value(each, context) for each in callback.results)
    return callback.is_async or any(type(present(each)) is Promise for each in values)


def guards_of(operation: Operation) -> Iterator[Guard]:
    """The conditions within the call's own function, the early returns before it included."""
    for child, parent in path_outward(operation.call):
        if isinstance(parent, Branch) and child is not parent.test:
            yield Guard(parent.test, parent.otherwise if child is parent.then else parent.then)
        elif isinstance(parent, Binary) and parent.operator in ("&&", "||", "??"):
            if child is parent.right:
                yield Guard(parent.left, None)
        elif isinstance(parent, Block):
            for branch in _early_exits(operation, parent):
                if branch.end <= child.start:
                    yield Guard(branch.test, branch.then)


def depends_on_page(operation: Operation, expression: Node) -> bool:
    """Whether an expression near a call reads the page, itself or through a variable."""
    parts = (expression,) if isinstance(expression, Function) else expression.walk(False)
    return any(
        next(reads_behind(operation, node, READS), None)
        for node in parts
        if isinstance(node, (Call, Name))
    )


def _find_setting(operation: Operation) -> Setting:
    call = operation.call
    found = Setting.CAUGHT if is_guarded(call) else Setting.PLAIN
    waiter = awaited_at(call)
    if waiter is None or not waiter.contains(call):
        if type(present(operation.resolver.value(call, operation.context))) is Promise:
            found |= Setting.UNAWAITED
    for guard in guards_of(operation):
        found |= Setting.CONDITION
        if depends_on_page(operation, guard.test):
            found |= Setting.PAGE_CONDITION
    for child, parent in path_outward(call):
        if isinstance(parent, Loop) and child is parent.body:
            found |= _loop_over(operation, parent.subject or parent.test)
        elif (isinstance(parent, Try) and child is parent.handler) or (
            isinstance(parent, Group) and parent.kind == "switch"
        ):
            found |= Setting.CONDITION
    return found


def _loop_over(operation: Operation, data: Node | None) -> Setting:
    is_the_pages = data is not None and depends_on_page(operation, data)
    return Setting.LOOP | Setting.PAGE_LOOP if is_the_pages else Setting.LOOP


def _early_exits(operation: Operation, block: Block) -> list[Branch]:
    # Kept, since each statement of a long block asks.
    facts = operation.context.facts
    if block not in facts:
        branches = (item for item in block.items if isinstance(item, Branch))
        facts[block] = [branch for branch in branches if always_leaves(branch.then)]
    found: list[Branch] = facts[block]
    return found
