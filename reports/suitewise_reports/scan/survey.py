"""Everything that the scan measures, before any of it is put into words."""

import os
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

from suitewise.findings import Report
from suitewise.parallel import Progress
from suitewise_reports.scan import playwright
from suitewise_reports.scan.components import found_components, listed_components
from suitewise_reports.scan.counting import count_class_tests, mark_assertion_free
from suitewise_reports.scan.facts import Role, Signal, Site, SourceFile
from suitewise_reports.scan.history import read_history
from suitewise_reports.scan.inventory import Inventory
from suitewise_reports.scan.layers import implied_runner, is_browser_test, layer_of
from suitewise_reports.scan.manifests import Package
from suitewise_reports.scan.ownership import assign_tests
from suitewise_reports.scan.path_roles import below
from suitewise_reports.scan.programs import find_programs
from suitewise_reports.scan.references import References
from suitewise_reports.scan.tooling import coverage_tools, run_commands

_HOTSPOTS = 10
_LEAST_HOTSPOT_COMMITS = 3
_LEAST_HOTSPOT_LOC = 50


class Survey:
    """A repository's files, tests and components, and which tests reference which code.

    `report` is the engine's check of `root`, with the rules of `playwright.RULE_SIGNALS`.
    """

    def __init__(
        self,
        root: str,
        report: Report,
        component_lists: Mapping[str, list[str]] | None = None,
        load_bearing: Sequence[str] = (),
        jobs: int | None = 1,
        progress: Progress | None = None,
    ) -> None:
        self.root = root
        self.name = os.path.basename(root) or root
        self.report = report
        self.suite_reports = playwright.suite_reports(report, root)
        self.inventory = inventory = Inventory(root, self.suite_reports, jobs, progress)
        self.references = References(inventory)
        self.history = read_history(root)
        files = inventory.files.values()
        self.main = [file for file in files if file.role is Role.MAIN and file.main_loc]
        self.test_code = [
            f for f in files if f.role is Role.TEST or (f.role is Role.MAIN and f.test_loc)
        ]
        count_class_tests(self.test_code, self.references)
        mark_assertion_free(self.test_code)
        playwright.adopt_findings(inventory.files, self.suite_reports)
        self.tests = [file for file in self.test_code if file.test_count]
        # Features are not read, so their step definitions stand in for them.
        self.steps = [f for f in self.test_code if "cucumber" in f.frameworks and not f.test_count]
        self.programs = find_programs(inventory)
        self.started_by: dict[SourceFile, list[SourceFile]] = {}
        for file in self.tests:
            self._classify(file)
        for file in self.steps:
            drives = any(map(is_browser_test, (file, *self.references.helpers_of(file))))
            file.layer = "e2e" if drives else "integration"

        self.tests_of = self.references.tests_by_subject([*self.tests, *self.steps])
        for program, starters in self.started_by.items():
            self.tests_of[program] = list(dict.fromkeys(self.tests_of.get(program, []) + starters))
        for file in self.main:
            if file.doc_tests:
                self.tests_of.setdefault(file, [file])
        self.reached = self.references.reached_from(self.tests_of)
        self.run_end_to_end = self.references.reached_from(self.started_by)

        self.load_bearing = list(load_bearing)
        self.components = (
            found_components(inventory, self.main, self.name)
            if component_lists is None
            else listed_components(self.main, component_lists)
        )
        self.component_of = {file: c for c in self.components for file in c.files}
        self.unmapped_tests = assign_tests(
            self.components, self.test_code, self.tests_of, inventory, self.references
        )
        self.commands = run_commands(inventory, self.tests)
        self.coverage_tools = coverage_tools(inventory)

    def sites(self, *signals: Signal) -> list[Site]:
        """In test code."""
        return [site for file in self.test_code for s in signals for site in file.test.at(s)]

    @property
    def test_count(self) -> int:
        return sum(file.test_count for file in self.tests)

    @cached_property
    def hotspots(self) -> list[SourceFile]:
        """By commits times size. With no history, by size alone."""
        changes = self.history.changes
        sizeable = [f for f in self.main if f.has_logic and f.main_loc >= _LEAST_HOTSPOT_LOC]
        if not self.history.missing:
            sizeable = [
                file for file in sizeable if changes.get(file.path, 0) >= _LEAST_HOTSPOT_COMMITS
            ]
        return sorted(sizeable, key=lambda f: -f.main_loc * changes.get(f.path, 1))[:_HOTSPOTS]

    @cached_property
    def named_files(self) -> list[SourceFile]:
        """The main files that the user called load-bearing."""
        files = map(self.inventory.files.get, self.load_bearing)
        return [file for file in files if file and file in self.component_of]

    @cached_property
    def critical_files(self) -> list[SourceFile]:
        """The named files and the hotspots. Size alone, with no history, makes no file critical."""
        return [*self.named_files, *([] if self.history.missing else self.hotspots)]

    def may_run_end_to_end(self, files: Iterable[SourceFile]) -> bool:
        """Whether an end-to-end test may run any of these without naming it."""
        return self.has_browser_tests or not self.run_end_to_end.isdisjoint(files)

    @cached_property
    def has_browser_tests(self) -> bool:
        """They may run any of the product without naming a file of it."""
        starters = {test for tests in self.started_by.values() for test in tests}
        return any(f.layer == "e2e" and f not in starters for f in (*self.tests, *self.steps))

    def _classify(self, file: SourceFile) -> None:
        helpers = self.references.helpers_of(file)
        started = [p for p in self.programs if p.is_started_by(file, helpers, self.inventory)]
        for program in started:
            self.started_by.setdefault(program.file, []).append(file)
        packages = (p for p in reversed(self._packages_by_depth) if below(file.path, p.folder))
        if runner := implied_runner(file, packages):
            file.frameworks.add(runner)
        file.layer = layer_of(file, helpers, bool(started))

    @cached_property
    def _packages_by_depth(self) -> list[Package]:
        return sorted(self.inventory.packages, key=lambda package: len(package.folder))
