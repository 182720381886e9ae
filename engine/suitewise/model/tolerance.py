"""Whether the failure of a step is sure to fail its test."""

from suitewise.model.routines import Routine
from suitewise.model.setting import Setting
from suitewise.model.steps import Step

TOLERATED = Setting.UNAWAITED | Setting.HANDLER | Setting.CAUGHT | Setting.RETRIED


def is_tolerated(routine: Routine, step: Step) -> bool:
    """Whether it is retried, caught or expected to throw, here or by a caller in the same file."""
    if _may_fail(step):
        return True
    if routine.test:
        return routine.test.is_expected_to_fail
    return any(
        each.call is step.call and _may_fail(each) and each.goes_through(step.stack[0].call)
        for caller in routine.file.running_routines
        for each in caller.steps
    )


def _may_fail(step: Step) -> bool:
    return bool(step.setting & TOLERATED) or any(each.asserts for each in step.stack[:-1])
