"""Probes the chosen tests of one config: a plain run first, then each probe, batch by batch."""

import os
from collections.abc import Collection, Iterator, Sequence
from time import monotonic

from suitewise.errors import SuitewiseError
from suitewise.model.operations import Site
from suitewise.model.tests import Test
from suitewise.runs.known_tests import known
from suitewise.runs.probed import Replacement
from suitewise.runs.stacks import declared_at
from suitewise_probe.playwright import Playwright
from suitewise_probe.results import NotProbed, Results
from suitewise_probe.rounds import Meter, Rounds, Stopped
from suitewise_probe.selection import riskiest_first, serial_chain
from suitewise_probe.skip import probe_skip
from suitewise_probe.sleep_sites import SleepSite, sleep_sites
from suitewise_probe.sleeps import probe_sleep
from suitewise_probe.slow import probe_slow
from suitewise_probe.suite_files import SuiteFiles
from suitewise_probe.timeline import Outcome
from suitewise_probe.trials import Case, NoResult, Probing, Trial

# Results are stored as they come, but none can come before a batch's plain run has ended.
_BATCH = 40
_FIRST_BATCH_ON_A_BUDGET = 3
_NO_BROWSER = "browserType.launch"
_WHY_NOT_RUN = {
    "skipped": "it skips itself, or a test before it in its serial group failed",
    "expected to fail": "it is expected to fail",
}
_STOPPED = {"budget": "the budget ran out", "interrupt": "the probe was stopped"}


class Session:
    """The probing of the tests under one config.

    Making one asks Playwright which of the tests it would run, which loads their files.
    """

    def __init__(
        self,
        files: SuiteFiles,
        config: str,
        playwright: Playwright,
        tests: Sequence[Test],
        only: Collection[str],
    ) -> None:
        self.config, self.results = config, Results(os.path.dirname(config))
        self._files, self._playwright, self._only = files, playwright, only
        done = {entry.test for entry in self.results.stored().tests}
        cases = list(self._cases(tests))
        refuse = self.results.withdraw_sleep if "sleeps" in only else lambda *_: None
        self._all_sleeps = sleep_sites(files, cases, refuse)
        self._sleeps = self._all_sleeps if "sleeps" in only else []
        sleeping = {case for sleep in self._sleeps for case in sleep.affected}
        takes_all = "slow" in only or "skip" in only
        self.cases = [one for one in cases if one in sleeping or (takes_all and not one.is_setup)]
        # What has been probed as it is comes last, so that runs on a budget get through a suite.
        rank = {
            test: (known(test, self.results.folder) in done, place)
            for place, test in enumerate(riskiest_first(files, tests))
        }
        self.cases.sort(key=lambda case: rank[case.test])
        self._plain: dict[Case, Outcome] = {}
        self._open: dict[Test | Site, int] = {}

    def run(self, deadline: float | None, meter: Meter) -> str | None:
        """Returns why it stopped early, if it did."""
        config = self._files.workspace.project.modules.load_if_readable(self.config)
        sleeps, keep = self._all_sleeps, self.results.keep
        rounds = Rounds(self._playwright, config, sleeps, bool(self._sleeps), deadline, meter, keep)
        chains = _sharing_tests(self._sleeps)
        try:
            for batch in self._batches(deadline):
                rounds.finish([self._run_plain(batch)])
                ready = [chain for chain in chains if self._have_run(chain)]
                chains = [chain for chain in chains if chain not in ready]
                rounds.finish([*self._probes(batch), *map(self._sleeps_probe, ready)])
        except (Stopped, KeyboardInterrupt) as stop:
            why = str(stop) or "interrupt"
            self.results.keep()
            left = [case.test for case in self.cases if case not in self._plain]
            unfinished = [subject for subject, count in self._open.items() if count]
            for subject in (*left, *unfinished, *(one.site for each in chains for one in each)):
                self.results.refuse(subject, _STOPPED[why])
            self.results.probed.difference_update(left, unfinished)
            return why
        self.results.keep()
        return None

    def _cases(self, tests: Sequence[Test]) -> Iterator[Case]:
        chosen, files = set(tests), {test.file.path: test.file for test in tests}
        listing = self._playwright.list(files)
        if listing.stopped:
            raise KeyboardInterrupt
        listed = set()
        for event in listing.events:
            if event["type"] == "case" and (file := files.get(event["file"])):
                test, line = declared_at(file.tests, event["line"]), event["line"]
                if test is None and chosen.issuperset(file.tests):
                    reason = "suitewise does not see how this test is declared"
                    self.results.not_probed[NotProbed(file.path, line, reason)] = None
                elif test and test in chosen and test.runs:
                    listed.add(test)
                    is_setup = event["is_setup"] or test.is_setup
                    yield Case(
                        event["id"], test, line, event["project"], is_setup, serial_chain(test)
                    )
        for test in tests:
            if test not in listed:
                left_out = "Playwright does not run it with this config and these arguments"
                self.results.refuse(test, left_out if test.runs else "it is skipped")

    def _batches(self, deadline: float | None) -> Iterator[list[Case]]:
        """On a budget, each takes on what the time that is left seems to allow."""
        start, done = monotonic(), 0
        while done < len(self.cases):
            size = _BATCH
            if deadline is not None and not done:
                size = _FIRST_BATCH_ON_A_BUDGET
            elif deadline is not None:
                fitting = (deadline - monotonic()) * done / (monotonic() - start)
                size = max(1, min(size, int(fitting)))
            tests = {case.test for case in self.cases[done : done + size]}
            batch = [case for case in self.cases[done:] if case.test in tests]
            self.cases[done:] = [*batch, *(one for one in self.cases[done:] if one not in batch)]
            done += len(batch)
            yield batch

    def _run_plain(self, batch: list[Case]) -> Probing[None]:
        outcomes = yield Trial(batch)
        if not self._plain and all(_NO_BROWSER in each.error for each in outcomes.values()):
            raise SuitewiseError(f"the browser does not start: {outcomes[batch[0]].error}")
        self._plain.update(outcomes)
        for case, outcome in outcomes.items():
            if outcome.ran and not outcome.passed:
                self._refuse(case, f"it fails in a plain run: {outcome.error}")
            elif not outcome.passed:
                otherwise = "it did not run, as a test or a set-up that it depends on failed"
                self._refuse(case, _WHY_NOT_RUN.get(outcome.status, otherwise))

    def _probes(self, batch: list[Case]) -> Iterator[Probing[None]]:
        cases = [case for case in batch if self._plain[case].passed and not case.is_setup]
        for name, probe in (("slow", self._slow_probe), ("skip", self._skip_probe)):
            for case in cases if name in self._only else ():
                yield self._guarded(case, probe(case))

    def _guarded(self, case: Case, probe: Probing[None]) -> Probing[None]:
        self._open[case.test] = self._open.get(case.test, 0) + 1
        try:
            yield from probe
        except NoResult as reason:
            self._refuse(case, str(reason))
        self._open[case.test] -= 1

    def _slow_probe(self, case: Case) -> Probing[None]:
        self.results.add_slow(case.test, (yield from probe_slow(case, self._plain[case])))

    def _skip_probe(self, case: Case) -> Probing[None]:
        found = yield from probe_skip(case, self._plain[case])
        self.results.add_skip(case.test, [found])

    def _sleeps_probe(self, chain: list[SleepSite]) -> Probing[None]:
        """One after another, each with the fixes before it, so that they are proven together."""
        accepted: dict[Site, Replacement | None] = {}
        self._open.update({sleep.site: 1 for sleep in chain})
        for sleep in chain:
            plain = {case: self._plain[case] for case in sleep.affected if self._plain[case].passed}
            failing = {one.test for one in sleep.affected if _has_failed(self._plain[one])}
            tried = [one for one in sleep.tests if one in {case.test for case in plain} - failing]
            try:
                wait, _, unfit = yield from probe_sleep(sleep, plain, dict(accepted))
            except NoResult as reason:
                self.results.withdraw_sleep(sleep.site, str(reason))
            else:
                for case in unfit:
                    self._refuse(case, "slowed, it fails even if its sleeps are long enough")
                tried = [one for one in tried if all(one is not case.test for case in unfit)]
                untried = len(sleep.tests) - len(tried)
                self.results.add_sleep(sleep.site, wait, tried, untried)
                if not untried:
                    accepted[sleep.site] = wait
            self.results.probed.update(tried)
            self._open[sleep.site] = 0

    def _have_run(self, chain: list[SleepSite]) -> bool:
        return all(case in self._plain for sleep in chain for case in sleep.affected)

    def _refuse(self, case: Case, reason: str) -> None:
        is_one_of_many = len({each.project for each in self.cases if each.test is case.test}) > 1
        self.results.refuse(case.test, f"in {case.project}, {reason}" if is_one_of_many else reason)


def _has_failed(outcome: Outcome) -> bool:
    """A test that skips itself in one project is no obstacle there."""
    return not outcome.passed and outcome.status != "skipped"


def _sharing_tests(sleeps: Sequence[SleepSite]) -> list[list[SleepSite]]:
    """Groups the sleeps so that no case is affected by two groups."""
    groups: list[list[SleepSite]] = []
    for sleep in sleeps:
        own = set(sleep.affected)
        near = [each for each in groups if any(own.intersection(one.affected) for one in each)]
        groups = [each for each in groups if each not in near]
        groups.append([*(one for each in near for one in each), sleep])
    return groups
