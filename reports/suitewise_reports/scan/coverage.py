"""Which main files the running tests reference, which they reach, and which they may run unseen."""

from suitewise_reports.scan.facts import Role, Signal, SourceFile, Unit
from suitewise_reports.scan.inventory import Inventory
from suitewise_reports.scan.layers import BROWSER_DRIVERS, layer_of, uses
from suitewise_reports.scan.path_roles import below
from suitewise_reports.scan.programs import find_programs, launch_words
from suitewise_reports.scan.reach import Reach, main_reach
from suitewise_reports.scan.references import References, closure
from suitewise_reports.scan.routes import declared_routes, requested

_EARNED = (Signal.ASSERTION, Signal.ERROR_CASE, Signal.SNAPSHOT)
# Here a framework finds the controllers itself, so the entry point leads to none of them.
_SCANNED = ("java", "csharp")


class Coverage:
    """Which main code the tests lead to, as the grades and gaps ask for it.

    `tests_of` and `reached` rest on tests that run and assert; `touched` on all that run.
    `unseen` is what a browser, a framework or a loader may run in ways that no name shows.
    """

    def __init__(
        self, inventory: Inventory, references: References, tests: list[SourceFile]
    ) -> None:
        self._inventory, self._references = inventory, references
        self._main = [file for file in inventory.files.values() if file.role is Role.MAIN]
        self.programs = find_programs(self._main, inventory.packages)
        self.routes = [route for file in self._main for route in declared_routes(file)]
        self.requested: set[SourceFile] = set()
        self._outside: set[SourceFile] = set()
        runs = {file: self._run(file, set()) for file in tests}
        self.helpers = {file: run.units.keys() - {file} for file, run in runs.items()}
        self.named = named = {file: self._subjects(file, run) for file, run in runs.items()}
        self.running = [f for f in tests if not f.test_count or _has_tests(runs[f])]
        live = {unit for file in self.running for unit in runs[file].all_units()}
        self.unreached_assertions = _drop_unreached(inventory, live)

        self.tests_of: dict[SourceFile, list[SourceFile]] = {}
        self.words: set[str] = set()
        checking = []
        for file in self.running:
            bare = {site.line for site in file.test.at(Signal.NO_ASSERTION)}
            idle = {unit for unit in runs[file].units[file] if unit.line in bare}
            run = self._run(file, idle) if idle else runs[file]
            if not idle or _has_tests(run):
                checking.append(file)
                self.words |= run.words
                for subject in self._subjects(file, run) if idle else named[file]:
                    self.tests_of.setdefault(subject, []).append(file)
        for file in self._main:
            if any(file.doc_tests):
                self.tests_of.setdefault(file, [file])
        reach = main_reach(references, self._main, set(self.tests_of), self.words)
        self.reached = {file: sum(u.lines for u in units) for file, units in reach.units.items()}
        self.unseen = self._unseen(reach, {file: runs[file] for file in checking})
        weak = {file: runs[file] for file in self.running}
        subjects = {subject for file in weak for subject in named[file]} - self.tests_of.keys()
        self.touched = references.reached_from(subjects) | self._unseen(reach, weak)

    def _run(self, file: SourceFile, idle: set[Unit]) -> Reach:
        return Reach(self._references, True, idle).follow([file], file.run_classes)

    def _subjects(self, file: SourceFile, run: Reach) -> set[SourceFile]:
        """What it names, starts or requests, and the base classes of that. Also sets its layer."""
        references = self._references
        said = launch_words(run)
        started = {p.file for p in self.programs if p.is_started_by(file, said)}
        routes = requested(self.routes, run)
        is_served = any(route.file.ecosystem == file.ecosystem for route in routes)
        file.layer = layer_of(file, run, bool(started), is_served)
        routes = [r for r in routes if file.layer == "e2e" or r.file.ecosystem == file.ecosystem]
        if file.layer == "e2e" and (not started or uses(run, BROWSER_DRIVERS)):
            self._outside.add(file)
        found = {file, *run.used, *started}
        for route in routes:
            self.requested.add(route.file)
            found |= {route.file, *references.named(route.file, route.names)}
            run.words.update(word for name in route.names for word in name.split("."))

        def parents(child: tuple[SourceFile, str]) -> list[tuple[SourceFile, str]]:
            home, bases = child[0], child[0].bases.get(child[1], frozenset())
            files = {home, *references.named(home, bases)}
            return [(other, name.rpartition(".")[2]) for other in files for name in bases]

        classes = closure(
            ((f, name) for f in found for name in f.bases.keys() & run.words), parents
        )
        return {f for f in found.union(home for home, _ in classes) if f.role is Role.MAIN}

    def _unseen(self, reach: Reach, runs: dict[SourceFile, Reach]) -> set[SourceFile]:
        """All but the scripts that no test starts and the controllers that none requests."""
        reached_from = self._references.reached_from
        is_driven = not self._outside.isdisjoint(runs)
        loading, launching = (
            {file.ecosystem for file, run in runs.items() if any(map(run.sites, signals))}
            for signals in ((Signal.FRAMEWORK, Signal.LOADER), (Signal.LAUNCH,))
        )
        # Vue and Svelte files are not read, so what they import is not known.
        imports = (e for f in (*runs, *reach.units) for e in (*f.main.imports, *f.test.imports))
        loading |= {"js" for entry in imports if entry.module.endswith((".vue", ".svelte"))}
        loaders = (*reach.sites(Signal.LOADER), *reach.sites(Signal.FRAMEWORK))
        folders = {
            (f.ecosystem, f.folder) for f in (self._inventory.files[s.path] for s in loaders)
        }
        routed = {route.file for route in self.routes}
        scripts = {p.file for p in self.programs if p.file.ecosystem not in _SCANNED}
        apart = {file for file in scripts if routed.isdisjoint(reached_from([file]))}
        if not is_driven and self.requested:
            apart |= {file for file in routed - self.requested if file.ecosystem in _SCANNED}
        roots = {
            file
            for file in set(self._main) - reached_from(apart)
            if is_driven
            or file.ecosystem in loading
            or any(file.ecosystem == kind and below(file.path, top) for kind, top in folders)
        }
        return reached_from(
            roots | {p.file for p in self.programs if p.file.ecosystem in launching}
        )


def is_snapshot_only(test: SourceFile) -> bool:
    return 0 < len(test.test.at(Signal.SNAPSHOT)) >= len(test.test.at(Signal.ASSERTION))


def _has_tests(run: Reach) -> bool:
    return any(unit.line for unit in run.all_units())


def _drop_unreached(inventory: Inventory, live: set[Unit]) -> int:
    """Returns how many assertions it dropped."""
    before = sum(len(file.test.at(Signal.ASSERTION)) for file in inventory.files.values())
    sites = {found for unit in live for found in unit.sites}
    for file in inventory.files.values():
        for signal in _EARNED:
            file.test.sites[signal] = [s for s in file.test.at(signal) if (signal, s) in sites]
    return before - sum(len(file.test.at(Signal.ASSERTION)) for file in inventory.files.values())
