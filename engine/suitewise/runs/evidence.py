"""What the RUN rules ask. Without stored evidence, that costs one look for a file."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, Protocol, cast

from suitewise.model.file import SuiteFile
from suitewise.runs.store import PROBES, Store

if TYPE_CHECKING:
    from suitewise.runs.probe_results import NeedlessSleep, SeenRace, SkippedAction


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
