"""Brings the stored counts of runs back to the code, for as long as that is unchanged."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from suitewise.errors import Unreadable
from suitewise.findings import RunCounts
from suitewise.model.api_calls import method_span
from suitewise.model.file import SuiteFile
from suitewise.model.operations import Site
from suitewise.model.steps import Step
from suitewise.model.tests import Test
from suitewise.runs.counted import CountedTest, Failures, Runs, Variant
from suitewise.runs.evidence import Keeper
from suitewise.runs.fingerprints import body_print, call_address, step_with
from suitewise.runs.known_tests import entry_for
from suitewise.runs.probe_results import call_in
from suitewise.syntax.nodes import Call


class FlakyLine(NamedTuple):
    """A line at which a flaky test failed.

    `times` attempts failed at `call`, which lies in the test's file and leads to `step`. `counts`
    are those of the projects and titles under which that happened.
    """

    test: Test
    call: Call
    step: Step | None
    times: int
    counts: RunCounts

    @property
    def line(self) -> int:
        return self.test.file.source.line_of(method_span(self.call).start)


class TestRuns(NamedTuple):
    """All that is counted of one test. Its `lines` begin with the worst."""

    test: Test
    counts: RunCounts
    lines: list[FlakyLine]


def counts_of(variants: Sequence[Variant]) -> RunCounts:
    flaky = [each for each in variants if each.is_flaky]
    return RunCounts(
        sum(each.passed for each in variants),
        sum(each.failed for each in variants),
        sum(each.failed for each in flaky),
        sum(each.retried for each in variants),
        max((each.last_failed or "" for each in variants), default="") or None,
        tuple(sorted({each.project for each in flaky} - {""})),
    )


def runs_in(file: SuiteFile, folder: str, entries: Iterable[CountedTest]) -> Iterator[TestRuns]:
    entries = list(entries)
    bodies = set(map(body_print, file.tests)) if entries else set()
    alike = [each for each in entries if each.test.body in bodies]
    for test in file.tests if alike else ():
        entry = entry_for(test, folder, alike, lambda each: each.test)
        if entry and entry.variants:
            lines = sorted(_flaky_lines(test, entry), key=lambda each: (-each.times, each.line))
            yield TestRuns(test, counts_of(entry.variants), lines)


def counted_tests(
    keeper: Keeper, folder: str, runs: Runs, scripts: Iterable[str]
) -> Iterator[TestRuns]:
    """Those of today's tests that a record is about, in whichever of `scripts` they are now."""
    for path in scripts if runs.tests else ():
        with suppress(Unreadable):
            if folder in keeper.config_folders(path, anywhere=True):
                file = keeper.suite_file(path)
                yield from runs_in(file, folder, runs.tests) if file else ()


def _flaky_lines(test: Test, entry: CountedTest) -> Iterator[FlakyLine]:
    """The steps that one call leads to share its line, and the worst of them is named."""
    at_call: dict[Call, list[tuple[Failures, Step | None, Variant]]] = {}
    for variant in entry.variants:
        for failures in variant.failures if variant.is_flaky else ():
            call, step = _place(test, failures)
            at_call.setdefault(call, []).append((failures, step, variant))
    for call, found in at_call.items():
        worst = max(found, key=lambda each: each[0].times)[1]
        times = sum(failures.times for failures, _, _ in found)
        variants = list(dict.fromkeys(each[2] for each in found))
        yield FlakyLine(test, call, worst, times, counts_of(variants))


def own_calls(test: Test) -> Iterator[Call]:
    """Those that are written in the test and in its hooks."""
    for function in filter(None, (each.function for each in (test, *test.hooks))):
        yield from test.file.calls_within(function)


def _place(test: Test, failures: Failures) -> tuple[Call, Step | None]:
    if step := step_with(test, failures.step) if failures.step else None:
        return call_in(test, step), step
    calls = own_calls(test) if failures.call else ()
    same = (each for each in calls if call_address(Site(each, test.file.module)) == failures.call)
    return next(same, test.call), None
