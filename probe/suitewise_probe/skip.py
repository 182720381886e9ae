"""The `skip` probe: does a test still pass without the last action before its last check?"""

from itertools import dropwhile

from suitewise import wordlists
from suitewise.model.api_calls import Kind
from suitewise.model.setting import Setting
from suitewise.model.steps import Step
from suitewise.runs.fingerprints import address
from suitewise.syntax.flow import path_outward
from suitewise.syntax.nodes import Call, Try
from suitewise_probe.timeline import Moment, Outcome
from suitewise_probe.trials import Case, NoResult, Order, Probing, outcome_of

_REPEATS = 2
# Without its action a test gets twice the time that the rest of it took, and these milliseconds.
_GRACE = 2000
# The test does not count on such an action, so it says nothing that the test passes without it.
_OPTIONAL = Setting.PAGE_CONDITION | Setting.CAUGHT | Setting.HANDLER


def probe_skip(case: Case, plain: Outcome) -> Probing[str | None]:
    """The address of the action, if the test stays green without it."""
    action = last_action(plain)
    if action is None or action.step is None:
        return None
    before = plain.moments[0].start - plain.start
    turns = _turns_of(action.step, plain)
    rest = max(each.end for each in plain.moments if each.in_body) - turns[0].start
    order = Order(
        leave_out=tuple(each.key for each in turns if each.key),
        every_time=action.has(Setting.RETRIED),
        give_up_after=int(max(before, 0) + 2 * rest + _GRACE),
    )
    for repeat in range(_REPEATS):
        outcome = yield from outcome_of(case, order)
        if not outcome.left_out:
            raise NoResult("it is flaky already: a second run did not come to its last action")
        if not outcome.passed and repeat:
            raise NoResult("without its last action, it passed once and failed once")
        if not outcome.passed:
            return None
    return address(action.step)


def last_action(plain: Outcome) -> Moment | None:
    """The last one in the test's own body that a check follows."""
    body = [each for each in plain.moments if each.in_body and not _is_clean_up(each.step)]
    checks = [each for each in body if each.is_check and not each.failed]
    last = max((each.end for each in checks), default=0)
    actions = [each for each in reversed(body) if each.kind is Kind.ACTION and each.end <= last]
    return next(
        (each for each in actions if _counts(each) and not _rounds_off(each, actions)), None
    )


def _turns_of(step: Step, plain: Outcome) -> list[Moment]:
    """A finding stands on one line of the test, so it has to hold for each time that line runs."""
    way = _way_from_its_line(step)
    return [each for each in plain.moments if each.step and _way_from_its_line(each.step) == way]


def _way_from_its_line(step: Step) -> list[Call]:
    return list(dropwhile(lambda call: call is not step.origin, (each.call for each in step.stack)))


def _counts(action: Moment) -> bool:
    # Playwright scrolls by itself wherever it has to.
    is_implied = action.name == "scrollIntoViewIfNeeded"
    return not (action.failed or is_implied or action.has(_OPTIONAL))


def _rounds_off(action: Moment, actions: list[Moment]) -> bool:
    """A helper that fills a field and leaves it does so for all its tests, needed or not."""
    if action.name not in ("blur", "focus") or action.step is None:
        return False
    helpers = {each.call for each in action.step.stack[-2:-1]}
    others = (each.step for each in actions if each.step and each.name != action.name)
    return any(each.call in helpers for step in others for each in step.stack)


def _is_clean_up(step: Step | None) -> bool:
    """It is in a `finally` block, or in a helper such as `closeToast` or `cleanUp`."""
    stack = step.stack if step else ()
    return any(wordlists.CLEARING_AWAY.among(each.call.name) for each in stack[:-1]) or any(
        isinstance(parent, Try) and child is parent.finalizer
        for each in stack
        for child, parent in path_outward(each.call)
    )
