"""The `slow` probe: does a test fail when the application is slower, and at which step?"""

from collections.abc import Iterator
from typing import NamedTuple

from suitewise.model.api_calls import Kind
from suitewise.model.setting import Setting
from suitewise.model.steps import Step
from suitewise.runs.fingerprints import address
from suitewise.runs.probe_results import call_in
from suitewise.runs.probed import Race
from suitewise_probe.timeline import Moment, Outcome, Request
from suitewise_probe.trials import Case, NoResult, Order, Probing, outcome_of
from suitewise_probe.waits import response_wait

# A call may hang for three times the longest one of the plain run, and these milliseconds.
_GRACE = 10_000
_MOST_SUSPECTS = 4
# The milliseconds that a page may need to show what a response has brought.
_RENDERING = 300
_FLAKY = "it is flaky already: "


class Suspect(NamedTuple):
    """A step that may not have waited, and the call `before` or `after` which it is made to."""

    step: Step
    moment: Moment
    request: Request | None
    before: str | None = None
    after: str | None = None


def probe_slow(case: Case, plain: Outcome) -> Probing[Race | None]:
    """A finding takes three slowed runs that fail, and four that pass between them.

    They do not simply take turns, or a test that fails every other time would fit.
    """
    longest = max((each.end - each.start for each in plain.moments), default=0)
    patience = int(3 * longest + _GRACE)
    slow = Order(slow=True, patience=patience, hold_longer=tuple(_half_awaited(plain)))
    first = yield from outcome_of(case, slow, shares=True)
    if first.passed:
        return None
    failure = first.failure
    if failure is None:
        raise NoResult(f"slowed, it fails outside its steps: {first.error}")
    yield from _fails_again(case, slow, failure)
    for suspect in list(_suspects(first, failure))[:_MOST_SUSPECTS]:
        waiting = slow._replace(wait_before=suspect.before, wait_after=suspect.after)
        if _gets_further((yield from outcome_of(case, waiting)), failure):
            break
    else:
        raise NoResult(f"slowed, it fails, but no step was seen not to wait: {first.error}")
    if not (yield from outcome_of(case, Order())).passed:
        raise NoResult(f"{_FLAKY}it passed, and later failed, at full speed")
    yield from _fails_again(case, slow, failure)
    if not _gets_further((yield from outcome_of(case, waiting)), failure):
        raise NoResult(f"{_FLAKY}a wait mended it only once")
    step, request = suspect.step, suspect.request
    if request is None:
        return Race(address(step))
    mend = response_wait(case.test.file, call_in(case.test, step), first, request)
    return Race(address(step), str(request), mend)


def _half_awaited(plain: Outcome) -> Iterator[str]:
    """The keys of the actions that are followed by a check that waits, and later by one read.

    The check may see only the first of two responses, as a toast comes before its list is fetched
    anew. It looks at intervals, so the usual hold can be over before the test gets to the read.
    """
    action = awaited = None
    for moment in plain.moments:
        if moment.kind is Kind.NAVIGATION:
            action = awaited = None
        elif moment.retries:
            awaited = action
        elif moment.kind is Kind.ACTION:
            action = moment.key
        elif moment.kind is Kind.READ and awaited:
            yield awaited
            action = awaited = None


def _fails_again(case: Case, slow: Order, failure: Moment) -> Probing[None]:
    again = yield from outcome_of(case, slow)
    if again.passed or not _is_same(again.failure, failure):
        raise NoResult("slowed, it failed, but the failure did not repeat")


def _is_same(one: Moment | None, other: Moment) -> bool:
    return one is not None and (one.step and one.step.stack) == (other.step and other.step.stack)


def _gets_further(outcome: Outcome, failure: Moment) -> bool:
    """It passes, or passes the step that failed and runs into a second race."""
    if outcome.passed or failure.step is None or _is_same(outcome.failure, failure):
        return outcome.passed
    steps = (each.step for each in outcome.moments if not each.failed)
    return any(step and step.stack == failure.step.stack for step in steps)


def _suspects(outcome: Outcome, failure: Moment) -> Iterator[Suspect]:
    """The likeliest first: what cut off a write, then the steps from the failure backward."""
    earlier = [each for each in outcome.moments if each.start <= failure.start]
    cutting = list(_cutting_off(outcome, earlier))
    yield from cutting
    if _ran_out_of_time(outcome, failure):
        return
    # A check that looks once has what it was given: a read, or something that a listener kept.
    is_nearest = not failure.retries and failure.kind is not Kind.ACTION
    hasty = [each for each in reversed(earlier) if _does_not_wait(each)]
    for moment in hasty:
        is_read = moment.kind in (Kind.READ, Kind.REQUEST)
        requests = outcome.under_way(moment.start, moment.end if is_read else moment.start)
        is_listed = any(moment is each.moment for each in cutting)
        if (requests or (is_nearest and is_read)) and not is_listed and (is_read or not is_nearest):
            yield from _suspect(earlier, moment, next(iter(requests), None))
        if is_nearest and not is_read:
            requests = outcome.under_way(failure.start, failure.end)
            yield from _suspect(earlier, failure, requests[0]) if requests else ()
        is_nearest = False


def _cutting_off(outcome: Outcome, moments: list[Moment]) -> Iterator[Suspect]:
    for request in reversed(outcome.requests):
        if request.cut and request.writes:
            leaving = [
                each
                for each in moments
                if each.end >= request.start
                and each.start <= request.end
                and (each.kind in (Kind.NAVIGATION, Kind.ACTION) or each.name == "close")
            ]
            if leaving and request.end < float("inf"):
                yield from _suspect(moments, leaving[-1], request)


def _does_not_wait(moment: Moment) -> bool:
    return moment.key is not None and not moment.has(Setting.RETRIED | Setting.HANDLER)


def _suspect(moments: list[Moment], moment: Moment, request: Request | None) -> Iterator[Suspect]:
    """What returns at once cannot be held up, so the wait then follows the call before it."""
    if moment.step is None:
        return
    if moment.key and moment.name != "url":
        yield Suspect(moment.step, moment, request, before=moment.key)
        return
    before = (each for each in reversed(moments) if each.end <= moment.start and each.name != "url")
    if key := next((each.key for each in before if each.key), None):
        yield Suspect(moment.step, moment, request, after=key)


def _ran_out_of_time(outcome: Outcome, failure: Moment) -> bool:
    """Whether it was waiting, and its limit ended while the application was still at work.

    A request that has come and gone meanwhile is the application polling.
    """
    if not failure.retries and "Timeout" not in outcome.error and outcome.status != "timedOut":
        return False
    last = failure.end - _RENDERING
    done = {
        str(each) for each in outcome.requests if failure.start < each.start and each.end < last
    }
    return any(str(each) not in done for each in outcome.under_way(last, failure.end))
