"""What the RUN rules ask. Without stored evidence, that costs one look for a file."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, Protocol, cast

from suitewise.findings import RunCounts
from suitewise.model.file import SuiteFile
from suitewise.runs.store import PROBES, RUNS, Store

if TYPE_CHECKING:
    from suitewise.model.tests import Test
    from suitewise.runs.probe_results import NeedlessSleep, SeenRace, SkippedAction
    from suitewise.runs.run_results import FlakyLine


class Keeper(Protocol):
    """What the project around a file offers to this layer."""

    store: Store

    def config_folders(self, path: str, anywhere: bool) -> list[str]: ...
    def suite_file(self, path: str) -> SuiteFile | None: ...


def keeper_of(file: SuiteFile) -> Keeper:
    return cast(Keeper, file.surroundings)


def stored(file: SuiteFile, name: str) -> Iterator[tuple[str, Any]]:
    """The record of this name beside each config that may run the file, with that folder."""
    keeper = keeper_of(file)
    if file.tests or file.sleeps:
        for folder in keeper.config_folders(file.path, anywhere=True):
            if (record := keeper.store.read(folder, name)) is not None:
                yield folder, record


def races(file: SuiteFile) -> "Iterator[SeenRace]":
    for folder, probes in stored(file, PROBES):
        from suitewise.runs import probe_results

        yield from probe_results.races(file, folder, probes)


def skipped_actions(file: SuiteFile) -> "Iterator[SkippedAction]":
    for folder, probes in stored(file, PROBES):
        from suitewise.runs import probe_results

        yield from probe_results.skipped_actions(file, folder, probes)


def needless_sleeps(file: SuiteFile) -> "Iterator[NeedlessSleep]":
    for folder, probes in stored(file, PROBES):
        from suitewise.runs import probe_results

        yield from probe_results.needless_sleeps(file, folder, probes)


def flaky_lines(file: SuiteFile) -> "Iterator[FlakyLine]":
    for folder, runs in stored(file, RUNS):
        from suitewise.runs import run_results

        flaky = (each for each in runs.tests if each.has_flaked)
        for found in run_results.runs_in(file, folder, flaky):
            yield from found.lines if found.test.runs else ()


def run_counts(test: "Test") -> RunCounts | None:
    """What run reports have shown of a test. None if nothing, or if its steps changed since."""
    return test.file.shared(_counts_in).get(test)


def _counts_in(file: SuiteFile) -> "dict[Test, RunCounts]":
    counts: dict[Test, RunCounts] = {}
    for folder, runs in stored(file, RUNS):
        from suitewise.runs import run_results

        for found in run_results.runs_in(file, folder, runs.tests):
            counts.setdefault(found.test, found.counts)
    return counts
