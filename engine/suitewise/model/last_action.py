"""Finds the tests that end in an action whose outcome nothing checks."""

from suitewise import wordlists
from suitewise.model.api_calls import Kind
from suitewise.model.call_graph import Answer
from suitewise.model.declarations import title_of
from suitewise.model.setting import Setting
from suitewise.model.steps import Step
from suitewise.model.targets import target_of
from suitewise.model.tests import Test

_NO_TRACE = (Kind.OTHER, Kind.SLEEP, Kind.LISTENER)


def unchecked_last_action(test: Test) -> Step | None:
    """The action, where all that asserts is in the helpers that prepare for it."""
    calls = test.function.calls if test.function else ()
    if not calls or any(test.file.operation(call).asserts for call in calls):
        return None
    steps = test.own_steps
    last = next((step for step in reversed(steps) if _leaves_a_trace(step)), None)
    if last is None or last.kind is not Kind.ACTION or last.setting & ~Setting.LOOP:
        return None
    by_origin: dict[object, list[Step]] = {}
    for step in steps:
        by_origin.setdefault(step.origin, []).append(step)
    if any(map(_is_a_check, by_origin.values())) or _checks_its_work(by_origin[last.origin]):
        return None
    if test.asserts is Answer.NO or _cleans_up(test, last) or _is_meant_as_a_check(test, last):
        return None
    is_checked_later = test.is_checked_afterwards or test.is_a_serial_step
    return None if test.is_setup or is_checked_later else last


def _leaves_a_trace(step: Step) -> bool:
    is_guess = step.kind is Kind.WAIT and step.call.name == "waitForLoadState"
    return step.kind not in _NO_TRACE and not is_guess


def _is_a_check(steps: list[Step]) -> bool:
    """Whether one call of the test is there to check something, and not to prepare."""
    kinds = {step.kind for step in steps}
    if Kind.ASSERTION in kinds and kinds.isdisjoint((Kind.ACTION, Kind.NAVIGATION, Kind.REQUEST)):
        return True
    may_assert = not kinds.isdisjoint((Kind.ASSERTION, Kind.UNKNOWN))
    return may_assert and wordlists.CHECKING.among(steps[0].origin.name) is not None


def _checks_its_work(steps: list[Step]) -> bool:
    """Whether a helper acts, checks or waits for the outcome, and only then goes on."""
    first = next(index for index, step in enumerate(steps) if step.kind is Kind.ACTION)
    may_check = (Kind.ASSERTION, Kind.UNKNOWN)
    return any(step.kind in may_check or step.waits_for_a_condition for step in steps[first:])


def _is_meant_as_a_check(test: Test, action: Step) -> bool:
    """A click fails without its element, which may be all that a "Verify…" step is after."""
    titles = (each.call.arg(0) for each in action.own_calls if each.call.name == "step")
    return any(each and wordlists.CHECKING.begins(title_of(test.file, each)) for each in titles)


def _cleans_up(test: Test, last: Step) -> bool:
    """One that the title names is what the test is about."""
    names = " ".join(each.call.name for each in last.stack)
    key = last.call.args[-1] if last.call.name == "press" and last.call.args else None
    pressed = last.site.module.script.source.slice(key) if key else ""
    word = wordlists.LEAVING.among(f"{names} {target_of(last)} {pressed}")
    return word is not None and word[0][:4] not in test.title.lower()
