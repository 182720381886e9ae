"""Lists what some code does in the order in which it runs, through helpers and page objects."""

from bisect import bisect_left, insort
from collections.abc import Sequence
from operator import itemgetter

from suitewise.model.api_calls import Kind
from suitewise.model.call_graph import CallGraph, summary_of
from suitewise.model.operations import Operation, Visit
from suitewise.model.setting import Setting, setting_of, setting_of_callback
from suitewise.model.sleeps import MAY_SLEEP, sleep_at
from suitewise.model.steps import Phase, Step
from suitewise.resolve.api_table import RUNS_IN_BROWSER
from suitewise.syntax.flow import awaited_at
from suitewise.syntax.nodes import ArrayLiteral, Await, Node

# Once a function has led through this many calls, each further helper is one unknown step.
_MOST_CALLS = 4000
_DEEPEST = 60


class _Run:
    """The steps of one function, with stacks that start in it.

    It went through `calls` calls, in functions up to `height` below it. One that `is_cut` met
    itself or the deepest level, and so holds only for the way by which it was reached.
    """

    __slots__ = ("steps", "calls", "height", "is_cut")

    def __init__(self) -> None:
        self.steps: list[Step] = []
        self.calls = self.height = 0
        self.is_cut = False


def steps_in(graph: CallGraph, visit: Visit) -> list[Step]:
    """Of a whole function. The list is shared with all its callers, so it must not be changed."""
    return _Walk(graph).function(visit).steps


def steps_of(graph: CallGraph, operations: Sequence[Operation]) -> list[Step]:
    """Of some calls of one function."""
    return _Walk(graph).sequence(operations).steps


class _Walk:
    def __init__(self, graph: CallGraph) -> None:
        self._graph = graph
        self._open: set[Visit] = set()
        self._cut: dict[Visit, _Run] = {}

    def function(self, visit: Visit) -> _Run:
        facts, key = visit.context.facts, (_Run, visit.function, self._graph.helpers)
        run: _Run | None = self._cut.get(visit) or facts.get(key)
        if run is None or (not run.is_cut and len(self._open) + run.height > _DEEPEST):
            self._open.add(visit)
            run = self.sequence(summary_of(self._graph.resolver, visit).operations)
            self._open.remove(visit)
            if run.is_cut:
                self._cut[visit] = run
            else:
                facts[key] = run
        return run

    def sequence(self, operations: Sequence[Operation]) -> _Run:
        """Where a promise is awaited only later, its last step comes again there, as a wait."""
        run = _Run()
        steps, has_helpers = run.steps, bool(self._graph.helpers)
        # By the end of the `await`, then by the order in which they began.
        started: list[tuple[int, int, Step]] = []
        for each in operations:
            run.calls += 1
            if started and (due := bisect_left(started, each.call.end, key=itemgetter(0))):
                steps += _as_begun(started[:due])
                del started[:due]
            kind = self._kind(each) if has_helpers or each.kind in MAY_SLEEP else each.kind
            if not (kind or each.called or each.handed):
                continue
            count = len(steps)
            waiter = None if type(each.call.parent) is Await else _awaited_later(each)
            setting = setting_of(each) | Setting.UNAWAITED if waiter else setting_of(each)
            if (each.called or each.handed) and kind is each.kind:
                if not (each.api and each.api.name in RUNS_IN_BROWSER):
                    self._follow(run, each, setting)
            if kind:
                steps.append(Step(_as_started(kind, setting), (each,), setting, Phase.BODY))
            if waiter and len(steps) > count:
                waiting = steps[-1].setting & ~Setting.UNAWAITED
                wait = steps[-1]._replace(kind=Kind.WAIT, setting=waiting)
                insort(started, (waiter.end, len(steps), wait), key=itemgetter(0))
        if started:
            steps += _as_begun(started)
        return run

    def _kind(self, operation: Operation) -> Kind | None:
        if self._graph.is_assertion_helper(operation):
            return Kind.ASSERTION
        sleep = sleep_at(operation)
        is_only_a_sleep = sleep and (sleep.wrapper is None or sleep.wrapper.is_pure)
        return Kind.SLEEP if is_only_a_sleep else operation.kind

    def _follow(self, run: _Run, operation: Operation, setting: Setting) -> None:
        count = len(run.steps)
        for visit in operation.called:
            is_one_of_several = len(operation.called) > 1
            added = setting | Setting.CONDITION if is_one_of_several else setting
            self._enter(run, visit, operation, added)
        if operation.handed:
            # The helper that it was handed to may have been seen to call it.
            seen = {each.call.function for step in run.steps[count:] for each in step.stack[1:]}
            for visit in operation.handed:
                if visit.function not in seen:
                    added = setting_of_callback(operation, visit)
                    self._enter(run, visit, operation, setting | added)

    def _enter(self, run: _Run, visit: Visit, operation: Operation, setting: Setting) -> None:
        if not self._graph.is_followed(visit):
            return
        is_cut = visit in self._open or len(self._open) >= _DEEPEST
        run.is_cut |= is_cut
        is_whole = not is_cut and run.calls <= _MOST_CALLS
        if is_whole:
            inner = self.function(visit)
            run.calls += inner.calls
            run.height = max(run.height, inner.height + 2)
            run.is_cut |= inner.is_cut
            run.steps += _called_by(operation, inner.steps, setting)
        if not is_whole or summary_of(self._graph.resolver, visit).is_partial:
            run.steps.append(Step(Kind.UNKNOWN, (operation,), setting, Phase.BODY))


def _as_begun(started: list[tuple[int, int, Step]]) -> list[Step]:
    return [step for _, _, step in sorted(started, key=itemgetter(1))]


def _called_by(operation: Operation, steps: list[Step], setting: Setting) -> list[Step]:
    top = (operation,)
    if not setting:
        return [Step(kind, top + stack, own, phase) for kind, stack, own, phase in steps]
    return [
        Step(_as_started(kind, setting), top + stack, own | setting, phase)
        for kind, stack, own, phase in steps
    ]


def _as_started(kind: Kind, setting: Setting) -> Kind:
    return Kind.LISTENER if kind is Kind.WAIT and Setting.UNAWAITED in setting else kind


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
