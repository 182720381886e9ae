"""Tells the sleeps that hold a test up from those that are a deadline, a back-off or latency."""

from typing import TYPE_CHECKING, NamedTuple

from suitewise import wordlists
from suitewise.model.accesses import changes_of
from suitewise.model.api_calls import ROUTING, Kind
from suitewise.model.retry_loops import retry_loops
from suitewise.model.sleeps import Sleep, Wrapper, is_deadline, length_in, wrapper_of
from suitewise.source import Source
from suitewise.syntax.flow import (
    awaited_call,
    awaited_just_before,
    enclosing_loop,
    path_outward,
    statement_after,
)
from suitewise.syntax.nodes import Await, Call, Function, Member, Name, Node, Return, Statement
from suitewise.syntax.scopes import declared_as, unaliased

if TYPE_CHECKING:
    from suitewise.model.file import SuiteFile


class FixedSleep(NamedTuple):
    """A sleep that holds a test up.

    One that `polls` is the interval of a retry. One that `is_timed` is how long something runs.
    One that `awaits_nothing` gives an event time to come, before a check that it did not.
    """

    call: Call
    wrapper: Wrapper | None
    milliseconds: float | None
    polls: bool
    is_timed: bool
    awaits_nothing: bool


def fixed_sleeps(file: "SuiteFile") -> list[FixedSleep]:
    """A wrapper that sleeps for as long as it is told counts at each call, and not inside."""
    return [
        FixedSleep(
            sleep.call,
            sleep.wrapper,
            length_in(file, sleep),
            _polls(file, sleep.call),
            _is_timed(sleep, file.source),
            _awaits_nothing(file, sleep.call),
        )
        for sleep in file.sleeps
        if not _is_up_to_callers(file, sleep.call) and _holds_up_the_test(file, sleep)
    ]


def _polls(file: "SuiteFile", call: Call) -> bool:
    loop = enclosing_loop(call)
    if loop is not None:
        return loop in file.shared(retry_loops)
    return call.function is not None and _tries_again(file, call.function, call)


def _tries_again(file: "SuiteFile", function: Function, sleep: Call) -> bool:
    """Whether the next statement calls the function again, and nothing comes after that."""
    after = statement_after(sleep)
    if after is None or (statement_after(after) and not isinstance(after, Return)):
        return False
    return any(after.contains(call) and file.helper(call) is function for call in function.calls)


def _is_timed(sleep: Sleep, source: Source) -> bool:
    """Whether it lies between a start and a stop, or between two takes of the same reading."""
    before, after = awaited_just_before(sleep.call), awaited_call(statement_after(sleep.call))
    if before and after:
        first, second = source.slice(before), source.slice(after)
        if _is_kept(before) and _is_kept(after):
            if first.split() == second.split():
                return True
        elif (before.name, after.name) == ("down", "up") or (
            wordlists.STARTING.among(first) and wordlists.STOPPING.among(second)
        ):
            return True
    wrapper = sleep.wrapper
    return wrapper is not None and _is_timed(wrapper.inner, wrapper.sleep.module.script.source)


def _awaits_nothing(file: "SuiteFile", sleep: Call) -> bool:
    """Whether the next statement asserts that a variable which a handler fills is still empty."""
    after = statement_after(sleep)
    calls = file.calls_within(after) if isinstance(after, Statement) else ()
    for check in filter(None, (file.operation(call).assertion for call in calls)):
        if check.subject and check.compares_once and check.expects_nothing:
            names = (node for node in check.subject.walk() if isinstance(node, Name))
            changes = (one for name in names if name.binding for one in changes_of(name.binding))
            return any(_is_in_a_handler(file, each) for each in changes)
    return False


def _is_in_a_handler(file: "SuiteFile", node: Node) -> bool:
    holders = (each.parent for each in node.ancestors() if isinstance(each, Function))
    calls = (each for each in holders if isinstance(each, Call))
    return any(file.operation(call).kind is Kind.LISTENER for call in calls)


def _is_kept(call: Call) -> bool:
    return call.parent is not None and declared_as(call.parent) is not None


def _is_up_to_callers(file: "SuiteFile", call: Call) -> bool:
    function = call.function
    if function is None or isinstance(function.parent, Call):
        return False
    wrapper = wrapper_of(file.resolver, function, file.module)
    if wrapper is None or wrapper.sleep.node is not call:
        return False
    return wrapper.is_pure or not (wrapper.parameter.value or wrapper.parameter.path)


def _holds_up_the_test(file: "SuiteFile", sleep: Sleep) -> bool:
    call, function = sleep.call, sleep.call.function
    if is_deadline(call) or (function and any(_serves_requests(f) for f in function.outward())):
        return False
    if sleep.duration is not None and _backs_off(call, sleep.duration):
        return False
    if file.in_browser(call):
        sender = file.browser_functions.get(function) if function else None
        return bool(function and sender and sender.name == "evaluate" and len(function.calls) == 1)
    return file.api(call) is not None or _is_waited_for(call)


def _backs_off(call: Call, duration: Node) -> bool:
    """A wait that grows with each round of a loop is no fixed one. The loop is WAIT-005's."""
    loop = enclosing_loop(call)
    return (
        loop is not None
        and loop.subject is None
        and any(
            loop.contains(write.target)
            for node in unaliased(duration).walk()
            if isinstance(node, Name) and node.binding
            for write in node.binding.writes
        )
    )


def _is_waited_for(call: Call) -> bool:
    if stored := declared_as(call):
        return any(isinstance(read.parent, Await) for read in stored.reads)
    if call.function is not None and call.function.body is call:
        return True
    return any(isinstance(parent, (Await, Return)) for _, parent in path_outward(call))


def _serves_requests(function: Function) -> bool:
    if isinstance(function.parent, Call) and function.parent.name in ROUTING:
        return True
    return any(
        isinstance(read.parent, Member)
        and read.parent.name in wordlists.ANSWERING_A_REQUEST
        and isinstance(read.parent.parent, Call)
        for bindings in function.params
        for binding in bindings
        if not binding.path
        for read in binding.reads
    )
