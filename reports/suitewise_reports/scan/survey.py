"""Everything that the scan measures, before any of it is put into words."""

import os
from collections.abc import Mapping, Sequence
from functools import cached_property

from suitewise.findings import Report
from suitewise.parallel import Progress
from suitewise.workspace import Workspace
from suitewise_reports.scan import playwright
from suitewise_reports.scan.components import found_components, listed_components
from suitewise_reports.scan.counting import count_class_tests, mark_assertion_free
from suitewise_reports.scan.coverage import Coverage
from suitewise_reports.scan.facts import Role, Signal, Site, SourceFile
from suitewise_reports.scan.history import read_history
from suitewise_reports.scan.inventory import Inventory
from suitewise_reports.scan.layers import implied_runner
from suitewise_reports.scan.ownership import assign_tests
from suitewise_reports.scan.path_roles import below
from suitewise_reports.scan.references import References
from suitewise_reports.scan.tooling import coverage_tools, run_commands

_HOTSPOTS = 10
_LEAST_HOTSPOT_COMMITS = 3
_LEAST_HOTSPOT_LOC = 50


class Survey:
    """A repository's files, tests and components, and which tests reference which code.

    `report` is the engine's check of the workspace, with the rules of `playwright.RULE_SIGNALS`.
    """

    def __init__(
        self,
        workspace: Workspace,
        report: Report,
        component_lists: Mapping[str, list[str]] | None = None,
        load_bearing: Sequence[str] = (),
        jobs: int | None = 1,
        progress: Progress | None = None,
    ) -> None:
        self.root = root = workspace.root
        self.name = os.path.basename(root) or root
        self.report = report
        self.suite_reports = playwright.suite_reports(report, root)
        self.inventory = inventory = Inventory(workspace, self.suite_reports, jobs, progress)
        self.references = References(inventory)
        self.history = read_history(root)
        files = inventory.files.values()
        self.main = [file for file in files if file.role is Role.MAIN and file.main_loc]
        self.largest_first = sorted(self.main, key=lambda file: -file.main_loc)
        self.test_code = [
            f for f in files if f.role is Role.TEST or (f.role is Role.MAIN and f.test_loc)
        ]
        count_class_tests(self.test_code, self.references)
        mark_assertion_free(self.test_code)
        playwright.adopt_findings(inventory.files, self.suite_reports)
        self.tests = [file for file in self.test_code if file.test_count]
        # Features are not read, so their step definitions stand in for them.
        self.steps = [f for f in self.test_code if "cucumber" in f.frameworks and not f.test_count]
        packages = sorted(inventory.packages, key=lambda package: -len(package.folder))
        for file in self.tests:
            if runner := implied_runner(file, (p for p in packages if below(file.path, p.folder))):
                file.frameworks[runner] = {""}
        self.coverage = Coverage(inventory, self.references, [*self.tests, *self.steps])
        self.tests_of = self.coverage.tests_of
        self.load_bearing = list(load_bearing)
        self.components = (
            found_components(self.main, self.name)
            if component_lists is None
            else listed_components(self.main, component_lists)
        )
        self.component_of = {file: c for c in self.components for file in c.files}
        self.unmapped_tests = assign_tests(self.components, self.test_code, self.coverage)
        self.commands = run_commands(inventory, self.tests)
        self.coverage_tools = coverage_tools(inventory)

    def sites(self, *signals: Signal) -> list[Site]:
        """In test code."""
        return [site for file in self.test_code for s in signals for site in file.test.at(s)]

    @property
    def test_count(self) -> int:
        return sum(file.test_count for file in self.tests)

    @property
    def running_count(self) -> int:
        """Rates are taken of these, so that skipped tests water nothing down."""
        return max(1, self.test_count - sum(test.skipped for f in self.tests for test in f.tests))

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

    def is_bare(self, file: SourceFile) -> bool:
        """Whether no test that asserts can be seen or supposed to run any of it."""
        return file not in self.coverage.reached and file not in self.coverage.unseen
