"""The functions of a file within which the order of steps is judged."""

from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from suitewise.model.api_calls import Kind
from suitewise.model.operations import Visit
from suitewise.model.setting import Setting
from suitewise.model.steps import Step, ran_before, steps_before
from suitewise.model.tautologies import why_it_always_holds
from suitewise.model.tests import Test
from suitewise.model.walk import steps_in
from suitewise.syntax.nodes import Call, Function

if TYPE_CHECKING:
    from suitewise.model.file import SuiteFile


class Routine:
    """The body of a test, or of a hook, a fixture or a helper, with its callbacks.

    Two steps in the wrong order are reported once, in the routine that puts them in that order.
    """

    def __init__(self, file: "SuiteFile", function: Function) -> None:
        self.file, self.function = file, function
        declared = file.declarations.of_function(function)
        self.test = declared if isinstance(declared, Test) else None

    @cached_property
    def steps(self) -> list[Step]:
        return steps_in(self.file.graph, Visit(self.function, self.file.module.root))

    def positions(self, kind: Kind) -> list[int]:
        return self._by_kind.get(kind, [])

    def position_of(self, call: Call, through: Call) -> int | None:
        """Of the step that a call is, where this routine gets there `through` one of its own."""
        found = self._by_call.get(call, ())
        return next((index for index in found if self.steps[index].goes_through(through)), None)

    def before(self, index: int) -> Iterator[Step]:
        """The steps on the way to one, nearest first, and on into a test's set-up."""
        yield from steps_before(self.steps, index)
        for part in reversed(self.test.setup) if self.test else ():
            yield from (step for step in reversed(part) if Setting.HANDLER not in step.setting)

    @cached_property
    def call_names(self) -> set[str]:
        """Of its steps, and of a test's set-up."""
        parts = self.steps, *(self.test.setup if self.test else ())
        return {step.call.name for part in parts for step in part}

    @property
    def listeners(self) -> list[Step]:
        """Its own, and those of a test's set-up."""
        return [self.steps[at] for at in self.positions(Kind.LISTENER)] + self._setup_listeners

    def listeners_before(self, index: int) -> list[Step]:
        """Those of `before` that put a handler in place, found without a look at the others."""
        own = (self.steps[at] for at in reversed(self.positions(Kind.LISTENER)) if at < index)
        on_the_way = [each for each in own if ran_before(each, self.steps[index])]
        return on_the_way + self._setup_listeners

    @cached_property
    def _setup_listeners(self) -> list[Step]:
        steps = (step for part in self.test.setup for step in part) if self.test else ()
        found = (step for step in steps if step.kind is Kind.LISTENER)
        return [step for step in found if Setting.HANDLER not in step.setting][::-1]

    def can_fail_beside(self, call: Call) -> bool:
        """Whether it has an assertion that can fail, other than through this call."""
        return any(not step.goes_through(call) for step in self._real_checks)

    @cached_property
    def _real_checks(self) -> list[Step]:
        checks = (self.steps[index] for index in self.positions(Kind.ASSERTION))
        uncaught = (step for step in checks if Setting.CAUGHT not in step.setting)
        return [step for step in uncaught if not why_it_always_holds(step.operation)]

    @cached_property
    def _by_kind(self) -> dict[Kind, list[int]]:
        found: dict[Kind, list[int]] = {}
        for index, step in enumerate(self.steps):
            found.setdefault(step.kind, []).append(index)
        return found

    @cached_property
    def _by_call(self) -> dict[Call, list[int]]:
        found: dict[Call, list[int]] = {}
        for index, step in enumerate(self.steps):
            found.setdefault(step.call, []).append(index)
        return found


def routines_in(file: "SuiteFile") -> dict[Function, Routine]:
    """Each function that runs by itself: none that declares tests, and no callback of another."""
    declaring = file.declarations.holders()
    found: dict[Function, Routine] = {}
    for function in file.module.contents.functions:
        is_callback = isinstance(function.parent, Call) and any(
            outer in found for outer in function.outward()
        )
        if not (is_callback or function in declaring or function in file.browser_functions):
            found[function] = Routine(file, function)
    return found
