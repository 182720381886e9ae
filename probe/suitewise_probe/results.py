"""What a probe has learned so far, and its way into the store."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from suitewise.files.disk import Disk
from suitewise.model.operations import Site
from suitewise.model.tests import Test
from suitewise.runs.fingerprints import call_address
from suitewise.runs.format import save
from suitewise.runs.known_tests import known, stored_path
from suitewise.runs.probed import ProbedTest, Probes, ProvenSleep, Race, Replacement
from suitewise.runs.store import PROBES, Store


class NotProbed(NamedTuple):
    path: str
    line: int
    reason: str


class Results:
    """The results under one config, whose `folder` holds the store."""

    def __init__(self, folder: str) -> None:
        self.folder = folder
        self.not_probed: dict[NotProbed, None] = {}
        self.probed: set[Test] = set()
        self.proven: dict[Site, ProvenSleep] = {}
        self._races: dict[Test, list[Race | None]] = defaultdict(list)
        self._hollow: dict[Test, list[str | None]] = defaultdict(list)
        self._unproven: list[Site] = []

    def stored(self) -> Probes:
        """As it is now, since another probe may run beside this one. Raises `SuitewiseError`."""
        return Store(Disk()).read_for_update(self.folder, PROBES, Probes())

    def refuse(self, subject: Test | Site, reason: str) -> None:
        if isinstance(subject, Test):
            place = subject.file.path, subject.line
        else:
            place = subject.module.path, subject.module.script.source.line_of(subject.node.start)
        self.not_probed[NotProbed(*place, reason)] = None

    def add_slow(self, test: Test, race: Race | None) -> None:
        self._races[test].append(race)
        self.probed.add(test)

    def add_skip(self, test: Test, hollow: Iterable[str | None]) -> None:
        self._hollow[test] += hollow
        self.probed.add(test)

    def add_sleep(
        self, site: Site, wait: Replacement | None, tests: Iterable[Test], untried: int
    ) -> None:
        tried = tuple(known(test, self.folder) for test in tests)
        self.proven[site] = ProvenSleep(*self._name(site), tried, wait, untried)

    def withdraw_sleep(self, site: Site, reason: str) -> None:
        self._unproven.append(site)
        self.refuse(site, reason)

    def keep(self) -> None:
        """An earlier result stays until its test has changed, or the same probe has a new one."""
        old = self.stored()
        tests = {entry.test[:2]: entry for entry in old.tests}
        for test in {*self._races, *self._hollow}:
            name = known(test, self.folder)
            earlier = (each for each in old.tests if each.test == name)
            tests[name[:2]] = self._updated(test, next(earlier, ProbedTest(name)))
        sleeps = [each for each in old.sleeps if not self._is_superseded(each)]
        entries = sorted(tests.values(), key=lambda entry: entry.test)
        new = Probes(tuple(entries), (*sleeps, *self.proven.values()))
        if new != old:
            save(self.folder, PROBES, new)

    def _updated(self, test: Test, entry: ProbedTest) -> ProbedTest:
        """A test races if one of its cases does, and is hollow only if all of them are."""
        probes = set(entry.probes)
        if test in self._races:
            entry = entry._replace(race=next(filter(None, self._races[test]), None))
            probes.add("slow")
        if test in self._hollow:
            first, *others = self._hollow[test]
            entry = entry._replace(hollow=first if all(each == first for each in others) else None)
            probes.add("skip")
        return entry._replace(probes=tuple(sorted(probes)))

    def _is_superseded(self, proof: ProvenSleep) -> bool:
        return proof[:2] in map(self._name, (*self.proven, *self._unproven))

    def _name(self, site: Site) -> tuple[str, str]:
        return stored_path(site.module.path, self.folder), call_address(site)
