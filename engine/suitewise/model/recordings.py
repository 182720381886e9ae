"""Finds checks on what a listener has recorded that are made before the event can have come."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from suitewise.model.api_calls import Kind, event_of
from suitewise.model.file import SuiteFile
from suitewise.model.operations import Operation
from suitewise.model.page_loads import takes_time
from suitewise.model.routines import Routine
from suitewise.model.setting import Setting
from suitewise.model.steps import Step, goes_on_from
from suitewise.model.targets import argument_for
from suitewise.model.tolerance import TOLERATED, is_tolerated
from suitewise.syntax.nodes import Assign, Await, Call, Member, Name, Node, This
from suitewise.syntax.scopes import Binding

# An action returns without these. It does not return while a dialog is open, and what its own
# handler logs or throws has come by then.
_LATE_EVENTS = (
    *("request", "response", "requestfinished", "requestfailed"),
    *("download", "popup", "page", "filechooser", "websocket"),
)

# A variable, or the name of a field.
Store = Binding | str


class EarlyCheck(NamedTuple):
    """A one-shot `check` of what `listener` records, straight after the `action`."""

    listener: Step
    action: Step
    check: Step


def early_checks_of_recordings(file: SuiteFile) -> Iterator[EarlyCheck]:
    """The first such check after each action."""
    for routine in file.running_routines:
        steps = routine.steps
        one_shot = [at for at in routine.positions(Kind.ASSERTION) if not steps[at].retries]
        if not (one_shot and any(map(_hears_late_events, routine.listeners))):
            continue
        judged: Step | None = None
        for index in one_shot:
            check, action = steps[index], next(filter(takes_time, routine.before(index)), None)
            if action is None or action is judged or not _leads_straight_to(action, check):
                continue
            listener = _recorder(routine, index, action)
            if listener and not _awaits_between(routine, action, check):
                if not is_tolerated(routine, check):
                    judged = action
                    yield EarlyCheck(listener, action, check)


def checks_a_recording(steps: Sequence[Step], index: int) -> bool:
    """Whether a step is a one-shot assertion on what an earlier listener fills."""
    check = steps[index]
    assertion = check.operation.assertion if check.kind is Kind.ASSERTION else None
    if assertion is None or assertion.subject is None or assertion.retries:
        return False
    read = set(_stores_in(assertion.subject, check.stack, lambda _: False, set()))
    listeners = [each for each in steps[:index] if each.kind is Kind.LISTENER]
    return any(not read.isdisjoint(_filled_by(each)) for each in listeners)


def _leads_straight_to(action: Step, check: Step) -> bool:
    """A helper that acts under a condition may wait on its other path."""
    if action.kind is not Kind.ACTION or action.setting & TOLERATED:
        return False
    is_beside = len(action.stack) == len(action.own_calls) and Setting.CONDITION in check.setting
    return (Setting.CONDITION not in action.setting or is_beside) and goes_on_from(action, check)


def _awaits_between(routine: Routine, action: Step, check: Step) -> bool:
    """Whatever is awaited lets events in, and may be a promise that the listener settles."""
    awaits = routine.file.module.contents.awaits
    bounds = max(action.origin.end, routine.function.start), check.origin.end
    first, last = (bisect_left(awaits, each, key=lambda node: node.start) for each in bounds)
    return not all(node.contains(check.origin) for node in awaits[first:last])


def _recorder(routine: Routine, index: int, action: Step) -> Step | None:
    """The listener that fills something which the assertion at `index` looks at."""
    too_late = list(takewhile(lambda step: step is not action, routine.before(index)))
    hearing = filter(_hears_late_events, routine.listeners_before(index))
    listeners = [each for each in hearing if not any(each is late for late in too_late)]
    check = routine.steps[index]
    assertion = check.operation.assertion if listeners else None
    if assertion is None or assertion.subject is None:
        return None
    taken = _taken_before(routine, action)
    read = set(_stores_in(assertion.subject, check.stack, taken, set()))
    return next((each for each in listeners if not read.isdisjoint(_filled_by(each))), None)


def _taken_before(routine: Routine, action: Step) -> Callable[[Node], bool]:
    """What is worked out before the action, such as a count to compare with, is not its outcome."""

    def is_taken(node: Node) -> bool:
        assign = node.parent
        if not (isinstance(assign, Assign) and assign.value is node):
            return False
        if assign.end > action.origin.start or routine.function not in set(assign.ancestors()):
            return False
        value = node.value if isinstance(node, Await) else node
        is_from_a_helper = isinstance(value, Call) and routine.file.helper(value)
        return not (is_from_a_helper or isinstance(value, Name))

    return is_taken


def _hears_late_events(step: Step) -> bool:
    if step.kind is not Kind.LISTENER:
        return False
    is_late = event_of(step.call) in _LATE_EVENTS
    return step.call.name == "route" or (step.call.name in ("on", "once") and is_late)


def _filled_by(listener: Step) -> Iterator[Store]:
    for visit in listener.operation.handed:
        for node in visit.function.walk():
            target = _written_by(node)
            while isinstance(target, Member) and not isinstance(target.object, This):
                target = target.object
            if isinstance(target, Member):
                yield target.name
            elif isinstance(target, Name) and target.binding:
                if not visit.function.contains(target.binding.node):
                    yield from _with_argument(target.binding, listener.stack)


def _with_argument(binding: Binding, stack: Sequence[Operation]) -> Iterator[Binding]:
    """A helper may fill a list that its caller gave it."""
    yield binding
    given = argument_for(binding, stack)
    if isinstance(given, Name) and given.binding:
        yield from _with_argument(given.binding, stack[:-1])


def _written_by(node: Node) -> Node | None:
    if isinstance(node, Assign):
        return node.target
    return node.receiver if isinstance(node, Call) and node.name in ("push", "add", "set") else None


def _stores_in(
    node: Node, stack: Sequence[Operation], is_taken: Callable[[Node], bool], seen: set[object]
) -> Iterator[Store]:
    """All that an expression is made from: through variables, arguments and helpers' results."""
    for each in node.walk():
        if isinstance(each, Member):
            yield each.name
        elif isinstance(each, Name) and (binding := each.binding) and binding not in seen:
            seen.add(binding)
            yield binding
            if given := argument_for(binding, stack):
                yield from _stores_in(given, stack[:-1], is_taken, seen)
            elif binding.value and binding.value not in seen and not is_taken(binding.value):
                yield from _stores_in(binding.value, stack, is_taken, seen)
        elif isinstance(each, Call) and each not in seen and not is_taken(each):
            seen.add(each)
            for visit in stack[-1].at(each).called:
                for result in visit.function.results:
                    yield from _returned(result)


def _returned(result: Node) -> Iterator[Store]:
    for node in result.walk():
        if isinstance(node, Name) and node.binding:
            yield node.binding
        elif isinstance(node, Member) and isinstance(node.object, This):
            yield node.name
