"""The setting of a step: whether it is awaited, and under what conditions it runs."""

from bisect import bisect_right
from collections.abc import Iterator
from enum import Flag, auto
from typing import NamedTuple

from suitewise.model.api_calls import LISTENING, READS
from suitewise.model.operations import Operation, Visit
from suitewise.model.reads import reads_behind
from suitewise.resolve.callbacks import ITERATING
from suitewise.resolve.values import Promise, TestApi, present
from suitewise.syntax.flow import always_leaves, awaited_at, path_outward, rejection_handler
from suitewise.syntax.nodes import (
    Await,
    Binary,
    Block,
    Branch,
    Call,
    Function,
    Group,
    Jump,
    Loop,
    Name,
    Node,
    Return,
    Try,
)

TIMERS = ("setTimeout", "setInterval")
_MAY_DECIDE = frozenset((Branch, Binary, Loop, Try, Group))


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


class _Exit(NamedTuple):
    """An early return, with the setting that it and those before it give the rest of the block."""

    branch: Branch
    setting: Setting


def setting_of(operation: Operation) -> Setting:
    """Within the call's own function."""
    if operation.setting is None:
        operation.setting = _find_setting(operation)
    return operation.setting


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
        if guard := _guard(child, parent):
            yield guard
        elif isinstance(parent, Block):
            for branch, _ in _early_exits(operation, parent):
                if branch.end > child.start:
                    break
                yield Guard(branch.test, branch.then)


def _guard(child: Node, parent: Node) -> Guard | None:
    if isinstance(parent, Branch) and child is not parent.test:
        return Guard(parent.test, parent.otherwise if child is parent.then else parent.then)
    if isinstance(parent, Binary) and parent.operator in ("&&", "||", "??"):
        return Guard(parent.left, None) if child is parent.right else None
    return None


def depends_on_page(operation: Operation, expression: Node) -> bool:
    """Whether an expression near a call reads the page, itself or through a variable."""
    return operation.context.fact((Guard, expression), _reads_the_page, operation, expression)


def _reads_the_page(operation: Operation, expression: Node) -> bool:
    parts = (expression,) if isinstance(expression, Function) else expression.walk(False)
    return any(
        next(reads_behind(operation, node, READS), None)
        for node in parts
        if isinstance(node, (Call, Name))
    )


def _find_setting(operation: Operation) -> Setting:
    call = operation.call
    found = Setting.PLAIN if type(call.parent) is Await else _setting_of_promise(operation)
    for child, parent in path_outward(call):
        if type(parent) is Block:
            exits = _early_exits(operation, parent)
            if exits and (count := bisect_right(exits, child.start, key=lambda e: e.branch.end)):
                found |= exits[count - 1].setting
        elif type(parent) in _MAY_DECIDE:
            found |= _setting_within(operation, child, parent)
    return found


def _setting_of_promise(operation: Operation) -> Setting:
    call = operation.call
    found = Setting.CAUGHT if rejection_handler(call) else Setting.PLAIN
    waiter = awaited_at(call)
    if waiter is None or not waiter.contains(call):
        if type(present(operation.resolver.value(call, operation.context))) is Promise:
            found |= Setting.UNAWAITED
    return found


def _setting_within(operation: Operation, child: Node, parent: Node) -> Setting:
    if guard := _guard(child, parent):
        return _condition_on(operation, guard.test)
    if isinstance(parent, Loop) and child is parent.body:
        return _loop_over(operation, parent.subject or parent.test)
    if isinstance(parent, Try) and parent.handler and child is parent.body:
        return Setting.PLAIN if _always_throws(parent.handler) else Setting.CAUGHT
    is_handler = isinstance(parent, Try) and child is parent.handler
    is_a_case = isinstance(parent, Group) and parent.kind == "switch"
    return Setting.CONDITION if is_handler or is_a_case else Setting.PLAIN


def _condition_on(operation: Operation, test: Node) -> Setting:
    is_the_pages = depends_on_page(operation, test)
    return Setting.CONDITION | Setting.PAGE_CONDITION if is_the_pages else Setting.CONDITION


def _loop_over(operation: Operation, data: Node | None) -> Setting:
    is_the_pages = data is not None and depends_on_page(operation, data)
    return Setting.LOOP | Setting.PAGE_LOOP if is_the_pages else Setting.LOOP


def _early_exits(operation: Operation, block: Block) -> list[_Exit]:
    # Kept, since each statement of a long block asks.
    found: list[_Exit] | None = operation.context.facts.get(block)
    if found is None:
        found, setting = [], Setting.PLAIN
        for item in block.items:
            if type(item) is Branch and always_leaves(item.then):
                setting |= _condition_on(operation, item.test)
                found.append(_Exit(item, setting))
        operation.context.facts[block] = found
    return found


def _always_throws(handler: Node) -> bool:
    """As one does that takes a screenshot and passes the error on."""
    ways_out = (Return, Jump)
    has_way_out = any(isinstance(node, ways_out) for node in handler.walk(into_functions=False))
    return not has_way_out and always_leaves(handler)
