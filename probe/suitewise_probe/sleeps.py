"""The `sleeps` probe: can a sleep go, or give way to a wait for what happens during it?

That the tests pass is not enough. A check that comes too early to see anything passes as well, so
a change must also leave each check looking at what it looked at before.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile
from math import inf
from typing import NamedTuple

from suitewise.model.api_calls import Kind
from suitewise.model.assertions import Claim
from suitewise.model.operations import Site
from suitewise.model.setting import Setting
from suitewise.resolve.api_table import RUNS_IN_BROWSER
from suitewise.runs.probed import Replacement
from suitewise_probe.sleep_sites import SleepSite
from suitewise_probe.timeline import Moment, Nap, Outcome
from suitewise_probe.trials import Case, NoResult, Order, Probing, Trial
from suitewise_probe.waits import waits_for

# The other sleeps of a test last until the application has caught up, so that only this one counts.
_SLOW = Order(slow=True, stretch=True)
_PILOTS = 2
_MOST_WAITS = 4
# A change that makes a test flaky often passes once.
_REPEATS = 2
# More failures than this are put down to the change, with no run to ask.
_MOST_UNFIT = 5
# A wait may never end, so a test gets twice what it took with its sleep, and these milliseconds.
_GRACE = 10_000
# A wait that takes twice the sleep's time and these milliseconds is for something else.
_LATE = 1000

Replaced = Mapping[Site, Replacement | None]


class Attempt(NamedTuple):
    """How a wait fared in place of a sleep. With None, the sleep was dropped.

    The `unfit` cases reach the sleep, and fail slowed with it too, so they prove nothing.
    """

    wait: Replacement | None
    failed: Sequence[Case]
    unfit: Sequence[Case] = ()


class Passage(NamedTuple):
    """One time that a test went through a sleep."""

    outcome: Outcome
    nap: Nap

    @property
    def preceding(self) -> list[Moment]:
        return [each for each in self.outcome.moments if each.start <= self.nap.start]

    @property
    def following(self) -> list[Moment]:
        """What the test does next, up to and with its next action."""
        later = [each for each in self.outcome.moments if each.start >= self.nap.end]
        acts = (Kind.ACTION, Kind.NAVIGATION)
        looking = list(takewhile(lambda each: each.kind not in acts, later))
        return later[: len(looking) + 1]

    @property
    def checks(self) -> list[Moment]:
        looks = (Kind.READ, Kind.REQUEST)
        found = (each for each in self.following if each.is_check or each.kind in looks)
        return [each for each in found if not each.has(Setting.RETRIED)]

    @property
    def waited(self) -> float:
        """The milliseconds until the next step, be it a sleep or a wait that took them."""
        return next((each.start - self.nap.start for each in self.following), 0)

    @property
    def is_idle(self) -> bool:
        """Whether nothing happened from the action or check before the sleep until its end."""
        marks = [each.end for each in self.preceding if each.is_check]
        trigger = self.outcome.trigger(self.nap.start)
        return self._is_quiet_since(max([*marks, trigger.start if trigger else 0]))

    def _is_quiet_since(self, since: float) -> bool:
        asked = any(since <= each.start <= self.nap.end for each in self.outcome.requests)
        return not asked and self.nap.changed < since

    @property
    def follows_an_unseen_effect(self) -> bool:
        """Whether it comes after a script that left no trace, as when that scrolls or stores."""
        last = next(reversed(self.preceding), None)
        if last is None or last.name not in RUNS_IN_BROWSER or last.retries:
            return False
        return self._is_quiet_since(last.start)

    @property
    def needs_the_change(self) -> bool:
        """Whether the page changed during the sleep, and the next step would not wait for that."""
        after = next(iter(self.following), None)
        if after is None or self.nap.changed <= self.nap.start:
            return False
        api = after.step.operation.api if after.step else None
        finds_its_element = bool(api and api.on("Locator", "Page", "Frame"))
        acts = after.kind is Kind.NAVIGATION or (after.kind is Kind.ACTION and finds_its_element)
        return not (after.retries or acts)


def probe_sleep(
    sleep: SleepSite, plain: Mapping[Case, Outcome], accepted: Replaced
) -> Probing[Attempt]:
    """The first attempt that no case speaks against. `accepted` are tried with it."""
    reaching = [case for case in plain if any(_passages(sleep, plain[case]))]
    if not reaching:
        raise NoResult("no test that passes came to this sleep")
    passages = [each for case in reaching for each in _passages(sleep, plain[case])]
    if any(each.is_idle and each.checks for each in passages):
        raise NoResult("nothing was seen to happen in this sleep, and the next check may mean that")
    if any(each.follows_an_unseen_effect for each in passages):
        raise NoResult("this sleep follows a script whose effect cannot be seen, and may be for it")
    reaching.sort(key=lambda case: plain[case].end - plain[case].start)
    pilots = reaching[:_PILOTS]
    if all(map(_may_be_dropped, passages)):
        attempt = yield from _attempt(sleep, None, accepted, pilots, plain)
        if not attempt.failed:
            return attempt
        pilots = list(dict.fromkeys([*attempt.failed, *pilots]))[:_PILOTS]
    seen = yield Trial(pilots, _SLOW._replace(watch=sleep.id), accepted)
    for case, outcome in seen.items():
        if not outcome.passed:
            raise NoResult(f"slowed, '{_title(case)}' fails even if this sleep is long enough")
    watched = [each for outcome in seen.values() for each in _passages(sleep, outcome)]
    by_response = not any(each.needs_the_change for each in passages)
    taken = {wait.name for wait in accepted.values() if wait}
    waits = waits_for(sleep, watched, by_response, taken)[:_MOST_WAITS]
    took = max(each.end - each.start for each in seen.values())
    for wait in waits:
        limit = int(2 * took + _GRACE) if seen.keys() >= set(pilots) else 0
        attempt = yield from _attempt(sleep, wait, accepted, pilots, plain, limit)
        if not attempt.failed:
            return attempt
        pilots = list(dict.fromkeys([*attempt.failed, *pilots]))[:_PILOTS]
    if waits:
        raise NoResult(f"no wait in place of this sleep held in '{_title(pilots[0])}'")
    raise NoResult("this sleep cannot just go, and nothing that a test can wait for was seen in it")


def _title(case: Case) -> str:
    return case.test.file.mask(case.test.title)


def _passages(sleep: SleepSite, outcome: Outcome) -> Iterator[Passage]:
    return (Passage(outcome, nap) for nap in outcome.naps if nap.id == sleep.id)


def _may_be_dropped(passage: Passage) -> bool:
    """A check of absence passes before anything has happened, unless another one has waited."""
    first = next(iter(passage.checks), None)
    assertion = first.step.operation.assertion if first and first.step else None
    is_absence = bool(assertion and (assertion.claim is Claim.ABSENCE or assertion.is_negated))
    return not (is_absence or passage.needs_the_change)


def _attempt(
    sleep: SleepSite,
    wait: Replacement | None,
    accepted: Replaced,
    pilots: Sequence[Case],
    plain: Mapping[Case, Outcome],
    time_limit: int = 0,
) -> Probing[Attempt]:
    """A few cases go first, as most changes fail at once."""

    def failing(cases: Sequence[Case], order: Order) -> Probing[list[Case]]:
        outcomes = (yield Trial(cases, order, {**accepted, sleep.site: wait})) if cases else {}
        return [
            case
            for case, outcome in outcomes.items()
            if not _is_as_good(sleep, outcome, plain[case], order.slow)
        ]

    if failed := (yield from failing(pilots, _SLOW._replace(time_limit=time_limit))):
        return Attempt(wait, failed)
    failed = yield from failing([case for case in plain if case not in pilots], _SLOW)
    unchanged = (yield Trial(failed, _SLOW, accepted)) if 0 < len(failed) <= _MOST_UNFIT else {}
    reaching = (case for case in unchanged if any(_passages(sleep, plain[case])))
    unfit = [case for case in reaching if not unchanged[case].passed]
    failed = [case for case in failed if case not in unfit]
    for cases in (list(plain), *[pilots] * _REPEATS):
        failed = failed or (yield from failing(cases, Order()))
    return Attempt(wait, failed, unfit)


def _is_as_good(sleep: SleepSite, outcome: Outcome, plain: Outcome, is_slowed: bool) -> bool:
    passages = list(_passages(sleep, outcome))
    if not outcome.passed or _steps_taken(plain) - _steps_taken(outcome):
        return False
    if any(_passages(sleep, plain)) and not (passages and passages[0].nap.replaced):
        return False
    if is_slowed:
        return not any(map(_is_outrun, passages))
    slept = max((each.waited for each in _passages(sleep, plain)), default=inf)
    return all(each.waited <= 2 * slept + _LATE for each in passages)


def _steps_taken(outcome: Outcome) -> set[object]:
    """Without its sleep, a test may take another branch and leave its checks out."""
    kept = (each for each in outcome.moments if each.is_check or each.kind is Kind.ACTION)
    return {each.step.call for each in kept if each.step and not each.has(Setting.RETRIED)}


def _is_outrun(passage: Passage) -> bool:
    """Whether the test got ahead of a request that the sleep used to wait out."""
    outcome, nap = passage
    trigger = outcome.trigger(nap.start)
    since = trigger.start if trigger else 0
    until = next((each.end for each in passage.following), nap.end)
    started = [each for each in outcome.requests if since <= each.start <= until]
    if any(each.writes and each.cut for each in started):
        return True
    check = next(iter(passage.checks), None)
    if check is None:
        return False
    # Seeing something that is there takes nothing from a request that only reads.
    assertion = check.step.operation.assertion if check.step else None
    is_presence = check.kind is Kind.WAIT or bool(assertion and assertion.claim is Claim.PRESENCE)
    open_ones = [each for each in started if each.end > check.end]
    # What a response leads the page to read next may follow from an action before the last.
    awaited = started if any(each.writes for each in open_ones) else outcome.requests
    has_waited = any(nap.start < each.end <= check.end for each in awaited)
    return not has_waited and any(each.writes or not is_presence for each in open_ones)
