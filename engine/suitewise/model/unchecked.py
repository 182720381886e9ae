"""The stretch at the end of a test in which it still acts, and checks nothing."""

from suitewise.model.api_calls import Kind
from suitewise.model.setting import Setting
from suitewise.model.steps import Step
from suitewise.model.tests import Test

_DOING = (Kind.ACTION, Kind.NAVIGATION, Kind.REQUEST)
_CANNOT_FAIL = Setting.HANDLER | Setting.CAUGHT


def unchecked_steps(test: Test) -> list[Step]:
    """From the first action after the last step that checks, or that is unknown and so may."""
    steps, start = test.own_steps, None
    for index in reversed(range(len(steps))):
        step = steps[index]
        may_check = step.kind in (Kind.ASSERTION, Kind.UNKNOWN) or step.waits_for_a_condition
        if may_check and not step.setting & _CANNOT_FAIL:
            break
        if step.kind in _DOING and Setting.HANDLER not in step.setting:
            start = index
    return [] if start is None or test.is_setup or test.is_checked_afterwards else steps[start:]
