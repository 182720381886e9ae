"""Fixed sleeps, and the functions that wrap one."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from suitewise import wordlists
from suitewise.model.api_calls import Kind
from suitewise.model.durations import Arguments, arguments_of, longest
from suitewise.model.operations import PROMISE_CLASS, Operation, Site
from suitewise.resolve.constants import Expression
from suitewise.resolve.language import TIMER_PROMISES
from suitewise.resolve.modules import Module
from suitewise.resolve.resolver import Resolver
from suitewise.resolve.values import ApiMethod, Closure, External, Value, alternatives, present
from suitewise.syntax.flow import enclosing_loop, path_outward
from suitewise.syntax.nodes import Call, Function, Member, Name, Node, Number
from suitewise.syntax.scopes import Binding, declared_as, unaliased, uses_of

if TYPE_CHECKING:
    from suitewise.model.file import SuiteFile

_MAX_WRAPPERS = 6
MAY_SLEEP = frozenset((None, Kind.SLEEP, Kind.WAIT, Kind.UNKNOWN))


class Wrapper(NamedTuple):
    """A function that sleeps for as long as `parameter` says. A pure one does nothing else.

    `sleep` is the place of the `inner` sleep.
    """

    parameter: Binding
    sleep: Site
    is_pure: bool
    inner: "Sleep"


class Sleep(NamedTuple):
    """A call that lets a fixed time pass, itself or through a `wrapper`."""

    call: Call
    duration: Node | None
    wrapper: Wrapper | None = None


def sleeps_in(file: "SuiteFile") -> Iterator[Sleep]:
    """Every call that sleeps, whatever it does so for."""
    names = ("waitForTimeout", "Promise")
    candidates = [call for name in names for call in file.script.calls_by_name.get(name, ())]
    candidates += [call for call, _ in file.calls_of(Closure)]
    candidates += [call for call, callee in file.calls_of(External) if callee.package]
    for call in dict.fromkeys(candidates):
        if sleep := _sleep(file.resolver, call, file.callee(call), 0):
            yield sleep


def sleep_at(operation: Operation) -> Sleep | None:
    if operation.kind not in MAY_SLEEP:
        return None
    return _sleep(operation.resolver, operation.call, operation.callee, 0)


def length_in(file: "SuiteFile", sleep: Sleep) -> float | None:
    """In milliseconds, where the functions around the sleep are called with their defaults."""
    around = sleep.call.function.outward() if sleep.call.function else ()
    defaults = {name: None for function in around for names in function.params for name in names}
    return _length(file.resolver, sleep, file.module, defaults)


def length_at(stack: Sequence[Operation]) -> float | None:
    """In milliseconds, for the sleep that ends a stack of calls, with what those hand down."""
    last = stack[-1]
    if last.call.function and last.call.function.name:
        # Its callers say whether it is a deadline.
        last.context.module.script.bodies.lower_mentions(last.call.function.name)
    sleep = None if is_deadline(last.call) else sleep_at(last)
    arguments: Arguments = {}
    for each in stack[:-1]:
        if isinstance(each.callee, Closure):
            caller = Expression(each.call, each.context.module, None, arguments)
            arguments = {**arguments, **arguments_of(each.callee.node, each.call, caller)}
    return _length(last.resolver, sleep, last.context.module, arguments) if sleep else None


def _length(resolver: Resolver, sleep: Sleep, module: Module, given: Arguments) -> float | None:
    """A wrapper may scale what it is told, as one that takes seconds does."""
    here = Expression(sleep.call, module, None, given)
    if sleep.wrapper is None:
        return longest(resolver, here.at(sleep.duration)) if sleep.duration else None
    function = sleep.wrapper.parameter.function
    handed = arguments_of(function, sleep.call, here) if function else {}
    return _length(resolver, sleep.wrapper.inner, sleep.wrapper.sleep.module, handed)


def is_deadline(call: Call) -> bool:
    """Whether a sleep races something, and so only limits the wait for that."""
    places: list[Node] = [call]
    for child, _ in path_outward(call):
        if stored := declared_as(child):
            places += stored.reads
    if call.function is not None and not isinstance(call.function.parent, Call):
        callers = [use for use in uses_of(call.function) if use is not call.function]
        if callers and all(map(races, callers)):
            return True
    return any(map(races, places))


def races(node: Node) -> bool:
    return any(
        isinstance(parent, Call) and parent.name in ("race", "any") for parent in node.ancestors()
    )


def wrapper_of(
    resolver: Resolver, function: Function, module: Module, depth: int = 0
) -> Wrapper | None:
    if not function.params or depth > _MAX_WRAPPERS:
        return None
    key = "wrapper", function, depth
    return module.root.fact(key, _find_wrapped, resolver, function, module, depth)


def _find_wrapped(
    resolver: Resolver, function: Function, module: Module, depth: int
) -> Wrapper | None:
    calls = [call for call in function.calls if not _is_incidental(call)]
    is_pure = len(calls) == 1
    for call in calls:
        sounds_so = call.name == "Promise" or wordlists.SLEEPING.search(call.name)
        if not (is_pure or sounds_so) or enclosing_loop(call):
            continue
        # Asked first, because the callee may lie in a file that has not been read yet.
        if not any(_parameter_in(arg, function) for arg in call.args):
            continue
        sleep = _sleep(resolver, call, resolver.value(call.callee, module.root), depth + 1)
        if sleep and sleep.duration and (parameter := _parameter_in(sleep.duration, function)):
            is_pure = is_pure and (sleep.wrapper is None or sleep.wrapper.is_pure)
            return Wrapper(parameter, Site(call, module), is_pure, sleep)
    return None


def _sleep(resolver: Resolver, call: Call, callee: Value, depth: int) -> Sleep | None:
    if call.is_new:
        return _timer(call) if callee == PROMISE_CLASS else None
    callee = present(callee)
    if isinstance(callee, Closure):
        wrapper = wrapper_of(resolver, callee.node, callee.context.module, depth)
        if wrapper is None:
            return None
        duration = call.arg(wrapper.parameter.index)
        is_asked_for = duration is not None and not wrapper.parameter.path
        return Sleep(call, duration, wrapper) if wrapper.is_pure or is_asked_for else None
    if isinstance(callee, External):
        is_timer = callee.package == TIMER_PROMISES or callee.path[:1] == ("promises",)
        is_sleep = is_timer and callee.path[-1:] in (("setTimeout",), ("wait",))
        is_sleep = is_sleep or callee.package in wordlists.SLEEP_PACKAGES
        return Sleep(call, call.arg(0)) if is_sleep else None
    for each in alternatives(callee):
        if type(each) is not ApiMethod or each.name != "waitForTimeout":
            return None
    return Sleep(call, call.arg(0))


def _timer(promise: Call) -> Sleep | None:
    """`new Promise(resolve => setTimeout(resolve, ms))`, where nothing else can settle it."""
    executor = promise.arg(0)
    if not isinstance(executor, Function) or len(executor.calls) != 1 or not executor.params:
        return None
    timer = executor.calls[0]
    if timer.name != "setTimeout" or len(timer.args) < 2 or not executor.params[0]:
        return None
    callback, duration = timer.args[:2]
    resolves = executor.params[0][0].reads
    if not resolves or not all(callback.contains(read) for read in resolves):
        return None
    if isinstance(callback, Function) and len(callback.calls) > 1:
        return None
    return None if isinstance(duration, Number) and not duration.value else Sleep(promise, duration)


def _parameter_in(duration: Node, function: Function) -> Binding | None:
    for node in unaliased(duration).walk():
        binding = node.binding if isinstance(node, Name) else None
        is_whole = not isinstance(node.parent, Member)
        if binding and binding.kind == "param" and binding.function is function and is_whole:
            return binding
    return None


def _is_incidental(call: Call) -> bool:
    receiver = call.receiver
    return isinstance(receiver, Name) and (
        receiver.name == "Math" or receiver.name in wordlists.LOGGERS
    )
