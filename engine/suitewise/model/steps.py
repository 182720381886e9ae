"""What some code does, in the order in which it runs, through helpers, page objects and steps."""

from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from suitewise import wordlists
from suitewise.model.api_calls import Kind
from suitewise.model.call_graph import MOST_FUNCTIONS, CallGraph, summary_of
from suitewise.model.operations import Operation, Site, Visit
from suitewise.model.setting import Setting, setting_of, setting_of_callback
from suitewise.model.sleeps import Sleep, sleep_at
from suitewise.resolve.api_table import RUNS_IN_BROWSER
from suitewise.syntax.flow import awaited_at
from suitewise.syntax.nodes import ArrayLiteral, Call, Function, Node

# Beyond this many calls, a helper that was gone through before is one unknown step.
_REPEATS_UP_TO = 2000
_DEEPEST = 60
_MAY_NOT_RUN = Setting.CONDITION | Setting.HANDLER


class Phase(StrEnum):
    """Where in a test's run a step lies. Hooks and fixtures are set-up and teardown."""

    SETUP = "setup"
    BODY = "body"
    TEARDOWN = "teardown"


class Step(NamedTuple):
    """One thing that a test does.

    `stack` has the calls from the line in the test, or in its hook or fixture, down to the step.
    """

    kind: Kind
    stack: tuple[Operation, ...]
    setting: Setting
    phase: Phase

    @property
    def operation(self) -> Operation:
        return self.stack[-1]

    @property
    def call(self) -> Call:
        return self.stack[-1].call

    @property
    def site(self) -> Site:
        return self.stack[-1].site

    @property
    def own_calls(self) -> list[Operation]:
        """The part of the stack that is written in the test itself, its callbacks included."""
        first = self.stack[0]
        test = first.call.function or first.call
        module = first.context.module
        return [
            each
            for each in self.stack
            if each.context.module is module and test.contains(each.call)
        ]

    @property
    def origin(self) -> Call:
        """The call in the test that a finding about this step stands on."""
        return self.own_calls[-1].call

    @property
    def sleep(self) -> Sleep | None:
        return sleep_at(self.operation) if self.kind is Kind.SLEEP else None

    @property
    def waits_for_a_condition(self) -> bool:
        is_a_wait = self.kind is self.operation.kind is Kind.WAIT
        return is_a_wait and self.call.name != "waitForLoadState"


class Walk:
    """Lists steps. One walk serves one test, so that its bound holds for the test as a whole."""

    def __init__(self, graph: CallGraph) -> None:
        self._graph = graph
        self._phase = Phase.BODY
        self._calls = 0
        self._entered: set[Visit] = set()
        self._last_entered: dict[Function, int] = {}

    def steps(self, operations: Sequence[Operation], phase: Phase = Phase.BODY) -> list[Step]:
        self._phase = phase
        return list(self._sequence(operations, (), Setting.PLAIN))

    def _sequence(
        self, operations: Sequence[Operation], above: tuple[Operation, ...], inherited: Setting
    ) -> Iterator[Step]:
        """Where a promise is awaited only later, its last step comes again there, as a wait."""
        started: list[tuple[int, Step]] = []
        for each in operations:
            self._calls += 1
            if started:
                yield from (step for end, step in started if end < each.call.end)
                started = [entry for entry in started if entry[0] >= each.call.end]
            if not (each.kind or each.called or each.handed or self._is_special(each)):
                continue
            stack, setting = (*above, each), inherited | setting_of(each)
            waiter = None if Setting.UNAWAITED in inherited else _awaited_later(each)
            if waiter is None:
                yield from self._call(stack, setting)
            elif steps := list(self._call(stack, setting | Setting.UNAWAITED)):
                yield from steps
                waiting = steps[-1].setting & ~Setting.UNAWAITED
                started.append((waiter.end, steps[-1]._replace(kind=Kind.WAIT, setting=waiting)))
        yield from (step for _, step in started)

    def _is_special(self, operation: Operation) -> bool:
        return self._graph.is_assertion_helper(operation) or sleep_at(operation) is not None

    def _call(self, stack: tuple[Operation, ...], setting: Setting) -> Iterator[Step]:
        operation, before = stack[-1], self._calls
        kind, sleep = operation.kind, sleep_at(operation)
        if self._graph.is_assertion_helper(operation):
            kind = Kind.ASSERTION
        elif sleep and (sleep.wrapper is None or sleep.wrapper.is_pure):
            kind = Kind.SLEEP
        elif not (operation.api and operation.api.name in RUNS_IN_BROWSER):
            either = Setting.CONDITION if operation.called[1:] else Setting.PLAIN
            for visit in operation.called:
                yield from self._enter(visit, stack, setting | either)
            for visit in operation.handed:
                # The helper that it was handed to may have been seen to call it.
                if self._last_entered.get(visit.function, -1) <= before or not operation.called:
                    added = setting_of_callback(operation, visit.function)
                    yield from self._enter(visit, stack, setting | added)
        if kind is Kind.WAIT and Setting.UNAWAITED in setting:
            kind = Kind.LISTENER
        if kind:
            yield Step(kind, stack, setting, self._phase)

    def _enter(
        self, visit: Visit, stack: tuple[Operation, ...], setting: Setting
    ) -> Iterator[Step]:
        if not self._graph.is_followed(visit):
            return
        is_cut = (
            len(stack) > _DEEPEST
            or len(self._entered) > MOST_FUNCTIONS
            or (visit in self._entered and self._is_too_much(visit, stack))
        )
        summary = None if is_cut else summary_of(self._graph.resolver, visit)
        if summary:
            self._entered.add(visit)
            self._last_entered[visit.function] = self._calls
            yield from self._sequence(summary.operations, stack, setting)
        if summary is None or summary.is_partial:
            yield Step(Kind.UNKNOWN, stack, setting, self._phase)

    def _is_too_much(self, visit: Visit, stack: tuple[Operation, ...]) -> bool:
        """To go through a function again: it calls itself, or the walk is long already."""
        return self._calls > _REPEATS_UP_TO or any(
            each.call.function is visit.function and each.context is visit.context for each in stack
        )


def last_steps(steps: Sequence[Step]) -> Iterable[Step]:
    """Those that may come last: the final one, and the ones before it while it may not run."""
    for step in reversed(steps):
        if step.kind is not Kind.OTHER or step.call.name not in wordlists.TIDYING:
            yield step
            if not step.setting & _MAY_NOT_RUN:
                return


def _awaited_later(operation: Operation) -> Node | None:
    """The `await` of a stored promise, or of a list in which a wait runs beside something else."""
    call = operation.call
    waiter = awaited_at(call)
    if waiter is None or waiter is call.parent:
        return None
    if not waiter.contains(call):
        return waiter if Setting.UNAWAITED in setting_of(operation) else None
    listed = call.parent
    is_followed = isinstance(listed, ArrayLiteral) and listed.items[-1] is not call
    return waiter if is_followed and (operation.kind is Kind.WAIT or operation.called) else None
