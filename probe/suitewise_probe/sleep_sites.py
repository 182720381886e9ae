"""The fixed sleeps that the chosen tests reach, and all other tests that reach them."""

from collections.abc import Callable, Iterable, Sequence
from itertools import takewhile
from typing import NamedTuple

from suitewise.model.api_calls import Kind
from suitewise.model.file import SuiteFile
from suitewise.model.fixed_sleeps import FixedSleep
from suitewise.model.operations import Site
from suitewise.model.recordings import checks_a_recording
from suitewise.model.setting import Setting
from suitewise.model.steps import Step
from suitewise.model.tests import Test
from suitewise.runs.replacing import replacing
from suitewise.syntax.flow import enclosing_loop
from suitewise.syntax.nodes import Call
from suitewise_probe.suite_files import SuiteFiles
from suitewise_probe.trials import Case


class SleepSite(NamedTuple):
    """A sleep that a probe may replace.

    `tests` are all of the suite's that reach it. `affected` are the chosen cases that do, or that
    depend on one that does.
    """

    id: int
    file: SuiteFile
    call: Call
    tests: Sequence[Test]
    affected: Sequence[Case]

    @property
    def site(self) -> Site:
        return Site(self.call, self.file.module)


def sleep_sites(
    files: SuiteFiles, cases: Sequence[Case], refuse: Callable[[Site, str], None]
) -> list[SleepSite]:
    """`refuse` is told of each sleep that cannot be tried, and why."""
    found: dict[Site, tuple[SuiteFile, FixedSleep]] = {}
    tests = list(dict.fromkeys(case.test for case in cases))
    for step in (step for test in tests for step in _sleeps_of(test)):
        for each in step.stack:
            file = files.get(each.context.module.path)
            for sleep in file.fixed_sleeps if file else ():
                if file and sleep.call is each.call:
                    found[each.site] = file, sleep
    if any(file.test_around(sleep.call) is None for file, sleep in found.values()):
        tests = list(dict.fromkeys([*tests, *files.all_tests(tests[0].file.path)]))
    sites: list[SleepSite] = []
    for site, (file, sleep) in found.items():
        steps = {test: own for test in tests if (own := _through(test, site))}
        if reason := _obstacle(file, sleep, (step for own in steps.values() for step in own)):
            refuse(site, reason)
        elif any(_gathers_events(test, step) for test, own in steps.items() for step in own):
            refuse(site, "a check after it counts what a listener heard, and more may come in it")
        else:
            affected = _affected([case for case in cases if case.test in steps], cases)
            sites.append(SleepSite(len(sites), file, sleep.call, list(steps), affected))
    return sites


def _sleeps_of(test: Test) -> list[Step]:
    return [step for step in test.steps if step.kind is Kind.SLEEP]


def _through(test: Test, site: Site) -> list[Step]:
    return [step for step in _sleeps_of(test) if any(one.call is site.node for one in step.stack)]


def _affected(reaching: list[Case], cases: Sequence[Case]) -> Sequence[Case]:
    if any(case.is_setup for case in reaching):
        return cases
    groups = {case.group for case in reaching}
    return [case for case in cases if case.group in groups]


def _gathers_events(test: Test, sleep: Step) -> bool:
    """No wait can stand for "and nothing else came", so such a check needs its sleep."""
    steps = test.steps
    after = range(next(at for at, each in enumerate(steps) if each is sleep) + 1, len(steps))
    checks = takewhile(lambda at: steps[at].kind is Kind.ASSERTION, after)
    return any(checks_a_recording(steps, at) for at in checks)


def _obstacle(file: SuiteFile, sleep: FixedSleep, steps: Iterable[Step]) -> str | None:
    loop = enclosing_loop(sleep.call)
    if sleep.wrapper and not sleep.wrapper.is_pure:
        return "this call does more than sleep"
    if not replacing(file, sleep.call, None):
        return "this sleep is not a plain statement of its own"
    if sleep.polls or (loop and loop.subject is None and not loop.update):
        return "this sleep paces a loop"
    for step in steps:
        if step.setting & (Setting.RETRIED | Setting.HANDLER | Setting.UNAWAITED):
            return "this sleep runs in a retry, in a handler, or beside the test"
        if step.setting & Setting.LOOP and step.setting & Setting.PAGE_CONDITION:
            return "this sleep paces a loop"
    return None
