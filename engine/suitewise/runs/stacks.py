"""Finds the step of a test that a stack from a run stands for."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from suitewise.model.operations import Operation
from suitewise.model.steps import Step
from suitewise.model.tests import Test
from suitewise.syntax.nodes import Member


class Frame(NamedTuple):
    """A place in a stack. `path` is the model's own; a `column` of 0 is not known."""

    path: str
    line: int
    column: int = 0


def step_at(steps: Iterable[Step], frames: Sequence[Frame]) -> Step | None:
    """The first of the steps that fit the frames best. Those go from the innermost outward.

    A stack has frames that the model lacks, and loses a helper that returns without `await`.
    """
    best, most = None, (0, 0, 0)
    for step in steps:
        fits = [[_fit(each, frame) for frame in frames] for each in step.stack]
        own = next((index for index, fit in enumerate(fits[-1]) if fit), None)
        score = own is not None, -(own or 0), sum(max(fit, default=0) for fit in fits)
        if score > most:
            best, most = step, score
    return best


def is_at(step: Step, frame: Frame) -> bool:
    """Whether a frame is the step's own call, and not one that leads to it."""
    return _fit(step.operation, frame) > 0


def declared_at(tests: Iterable[Test], line: int) -> Test | None:
    """The test that Playwright lists at a line of their file."""
    return next((test for test in tests if test.line <= line <= test.listed_line), None)


def _fit(operation: Operation, frame: Frame) -> int:
    """V8 points at the name of what is called; in a caller that waits, at the `await` before it."""
    call, module = operation.call, operation.context.module
    if module.path != frame.path:
        return 0
    source, callee = module.script.source, call.callee
    name = source.position(callee.name_start if isinstance(callee, Member) else call.start)
    if frame.line == name[0]:
        return 3 if frame.column == name[1] else 2
    return int(source.line_of(call.start) <= frame.line < name[0])
