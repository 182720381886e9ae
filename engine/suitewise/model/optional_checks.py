"""Finds the tests that can end green with none of their assertions run."""

from enum import Enum, auto
from itertools import takewhile

from suitewise.model.api_calls import READS, Kind
from suitewise.model.call_graph import Answer, CallGraph
from suitewise.model.declarations import SKIPS
from suitewise.model.operations import Operation
from suitewise.model.reads import reads_behind
from suitewise.model.setting import Setting, depends_on_page, guards_of, setting_of
from suitewise.model.steps import Step, steps_before
from suitewise.model.tests import Test
from suitewise.model.tolerance import TOLERATED
from suitewise.model.walk import steps_of
from suitewise.resolve.values import TestApi
from suitewise.syntax.nodes import Branch, Call, Loop, Node, Throw, Try
from suitewise.syntax.scopes import unaliased


class WayAround(Enum):
    """How a test can get past an assertion without its checking anything."""

    CONDITION = auto()
    EMPTY_LIST = auto()
    HANDLER = auto()
    SKIP = auto()
    # A helper acts only if it has to, and then checks its own work.
    NOTHING_TO_DO = auto()


def optional_checks(test: Test) -> list[tuple[Step, WayAround]]:
    """Its assertions, if it can end green with none of them run; otherwise none."""
    steps, graph = test.own_steps, test.file.graph
    skip = _skip_by_the_page(test)
    found: list[tuple[Step, WayAround]] = []
    has_waited = False
    for index, step in enumerate(steps):
        has_waited |= step.waits_for_a_condition and not step.setting
        if not _may_assert(step):
            continue
        way = _way_around(graph, step)
        if way is WayAround.CONDITION and _checks_its_work(steps, index):
            way = WayAround.NOTHING_TO_DO
        if way is WayAround.EMPTY_LIST and has_waited:
            return []
        if way is WayAround.HANDLER and any(map(_may_await_an_event, steps[index:])):
            return []
        if way is None and (skip is None or not _comes_after(step, skip)):
            return []
        # One skip is one fault, however many checks come after it.
        is_told = way is None and bool(found) and found[-1][1] is WayAround.SKIP
        if step.kind is Kind.ASSERTION and not is_told:
            found.append((step, way or WayAround.SKIP))
    if found and _checks_by_throwing(test):
        return []
    # If only a skip gets round a check, the conditional ones do not stand alone.
    found = [each for each in found if each[1] is WayAround.SKIP] or found
    # Beside the test's own checks, one in a helper mostly belongs to "switch it on if it is off".
    return [(step, way) for step, way in found if step.origin is step.call] or found


def _checks_by_throwing(test: Test) -> bool:
    """Whether its body has `if (…) throw …`, under no other condition."""
    for node in test.function.walk() if test.function else ():
        if isinstance(node, Throw):
            around = takewhile(lambda each: each is not test.function, node.ancestors())
            kinds = [type(each) for each in around if isinstance(each, (Branch, Loop, Try))]
            callback = node.enclosing_function()
            holder = callback.parent if callback else None
            is_own = isinstance(holder, Call) and isinstance(test.file.callee(holder), TestApi)
            if is_own and kinds == [Branch]:
                return True
    return False


def _checks_its_work(steps: list[Step], index: int) -> bool:
    check = steps[index]
    if any(Setting.PAGE_CONDITION in setting_of(op) for op in check.own_calls):
        return False
    origin = check.origin
    earlier = takewhile(lambda step: step.origin is origin, steps_before(steps, index))
    return any(s.kind is Kind.ACTION and Setting.PAGE_CONDITION in s.setting for s in earlier)


def _may_assert(step: Step) -> bool:
    is_unfollowed = step.kind is Kind.UNKNOWN and bool(step.operation.called)
    return step.kind is Kind.ASSERTION or step.operation.hides_code or is_unfollowed


def _may_await_an_event(step: Step) -> bool:
    """Then the test fails unless the event comes, and with it the handler's turn."""
    may_wait = step.waits_for_a_condition or step.kind in (Kind.UNKNOWN, Kind.READ)
    return Setting.HANDLER not in step.setting and (may_wait or step.kind is Kind.NAVIGATION)


def _comes_after(step: Step, skip: Call) -> bool:
    """By their places in the test's body, which a wrapper in another file may be the one to run."""
    return any(
        function is skip.function and each.call.start >= skip.end
        for each in step.stack
        for function in (each.call.function.outward() if each.call.function else ())
    )


def _skip_by_the_page(test: Test) -> Call | None:
    """The first `test.skip(condition)` in its body that the page decides."""
    file = test.file
    for call in test.function.calls if test.function else ():
        if call.name in SKIPS and isinstance(file.callee(call), TestApi):
            skip = file.operation(call)
            conditions = (*call.args[:1], *(guard.test for guard in guards_of(skip)))
            if any(depends_on_page(skip, each) for each in conditions):
                return call
    return None


def _way_around(graph: CallGraph, step: Step) -> WayAround | None:
    if Setting.RETRIED in step.setting:
        return None
    if Setting.PAGE_CONDITION in step.setting:
        own = step.own_calls
        # A helper that can throw has its own way of failing.
        sure = (op for op in step.stack if op in own or not _may_throw(op))
        if any(_may_be_passed_over(graph, each) for each in sure):
            return WayAround.CONDITION
    if Setting.PAGE_LOOP in step.setting or _holds_for_an_empty_list(step.operation):
        return WayAround.EMPTY_LIST
    return WayAround.HANDLER if Setting.HANDLER in step.setting else None


def _may_throw(operation: Operation) -> bool:
    function = operation.call.function
    return function is not None and any(each.throws for each in function.outward())


def _holds_for_an_empty_list(check: Operation) -> bool:
    """`expect(texts.every(…)).toBe(true)`, or the same with `some` and false."""
    assertion = check.assertion
    subject = unaliased(assertion.subject) if assertion and assertion.subject else None
    if assertion is None or not isinstance(subject, Call) or subject.receiver is None:
        return False
    is_vacuous = (subject.name, assertion.expected_truth) in (("every", True), ("some", False))
    return is_vacuous and any(reads_behind(check, subject.receiver, READS))


def _may_be_passed_over(graph: CallGraph, operation: Operation) -> bool:
    """Whether the page can send the test another way, on which nothing can fail."""
    return Setting.PAGE_CONDITION in setting_of(operation) and any(
        depends_on_page(operation, test) and not (other and _can_fail(graph, operation, other))
        for test, other in guards_of(operation)
    )


def _can_fail(graph: CallGraph, near: Operation, branch: Node) -> bool:
    nodes = list(branch.walk())
    operations = [near.at(node) for node in nodes if isinstance(node, Call)]
    if any(isinstance(node, Throw) for node in nodes) or any(
        isinstance(each.callee, TestApi) and each.call.name == "fail" for each in operations
    ):
        return True
    reach = graph.reach_of(operations)
    if reach.asserts is not Answer.NO or reach.throws:
        return True
    steps = steps_of(graph, operations)
    return any(step.waits_for_a_condition and not step.setting & TOLERATED for step in steps)
