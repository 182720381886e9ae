"""All that was read of one suite, as the categories ask for it."""

import os
from collections.abc import Iterable, Sequence
from functools import cached_property, partial
from typing import NamedTuple

from suitewise.document import Document
from suitewise.errors import Unreadable
from suitewise.findings import Code, FileReport, Finding, Report, Skipped
from suitewise.masking import Mask
from suitewise.model.file import SuiteFile
from suitewise.model.reached import ReachedCode
from suitewise.parallel import Progress, read_files
from suitewise.source import Source
from suitewise.suppressions.directives import Directive
from suitewise.suppressions.gherkin import read_feature
from suitewise.workspace import Workspace
from suitewise_reports.audit.evidence.cases import Case
from suitewise_reports.audit.evidence.codebase import Codebase
from suitewise_reports.audit.evidence.credentials import Credential, in_feature
from suitewise_reports.audit.evidence.delivery import Delivery
from suitewise_reports.audit.evidence.effects import Effect, Kind
from suitewise_reports.audit.evidence.inventory import Inventory
from suitewise_reports.audit.evidence.location import Place
from suitewise_reports.audit.evidence.runners import Runners
from suitewise_reports.audit.evidence.scenarios import gherkin_cases
from suitewise_reports.audit.evidence.scripts import Script, directives_in, summarised
from suitewise_reports.audit.evidence.specs import mocha_cases, playwright_cases

_BDD = {"@cucumber/cucumber", "playwright-bdd"}


class _Read(NamedTuple):
    """One file, as a worker hands it back. `reached` is what its tests are the first to run."""

    report: FileReport
    script: Script | None = None
    cases: Sequence[Case] = ()
    reached: Sequence[Code] = ()


class Suite:
    """The tests, code, configs and findings of one suite, which each category is scored from.

    Only what `running` tests reach earns anything. A fault counts anywhere at `paths`.
    """

    def __init__(
        self, workspace: Workspace, paths: Sequence[str], jobs: int | None, tell: Progress | None
    ) -> None:
        self.workspace = workspace
        self.inventory = inventory = Inventory(workspace, paths)
        self.definitions, code = inventory.definitions, inventory.code
        self.cases: list[Case] = []
        self.scripts: dict[str, Script] = {}
        self._reports: list[FileReport] = []
        self._suppressed: dict[tuple[str, Place], str] = {}
        self._shown: dict[str, Source] = {}
        specs = Codebase(workspace.project, workspace.project.is_application)
        inventory.read_others(self._check(inventory.scripts, specs, jobs, tell))
        self.is_playwright = bool(self.cases)
        for file in inventory.others:
            self.scripts[file.path] = summarised(file, is_checked=False)
            self.cases += mocha_cases(code, file)
        # Beside specs, features that no script defines a step for belong to another tool.
        self.features = inventory.features if self.definitions.paths or not self.cases else []
        for feature in self.features:
            self.cases += gherkin_cases(code, self.definitions, feature)
        self.running = [case for case in self.cases if case.runs]
        self.test_paths = {case.path for case in self.cases}
        self.gherkin_steps = [s for case in self.running if case.is_gherkin for s in case.all_steps]
        self.runners = Runners(inventory, self.running or self.cases)
        self.delivery = Delivery(inventory)
        self.own = set(self.scripts)
        self._reached = ReachedCode(each for each in code.reached if each.path not in self.own)
        for path in self._check(sorted(self._reached.by_path), None, jobs):
            self.scripts[path] = summarised(code.file(path), is_checked=False)
        judged = (*self.runners.playwright, *self.delivery.running)
        self._reports += (workspace.check_file(file.path) for file in judged)
        self.report = Report(tuple(sorted(self._reports, key=lambda each: each.path)))
        self.packages = {each for script in self.scripts.values() for each in script.packages}
        self.is_playwright |= bool(self.runners.playwright) or "playwright-bdd" in self.packages

    @cached_property
    def unchecked(self) -> list[Script]:
        """The scripts that `check` does not read, in a suite that is not Playwright's."""
        found = (each for each in self.scripts.values() if not each.is_checked)
        return [each for each in found if each.path in self.own or not self.is_playwright]

    @cached_property
    def runner(self) -> str:
        if self.is_playwright:
            if self.features and self.packages & _BDD == {"@cucumber/cucumber"}:
                return "Playwright and Cucumber"
            return "playwright-bdd" if self.features else "Playwright"
        names = (*self.packages, *(os.path.basename(file.path) for file in self.runners.others))
        if any("wdio" in name for name in names) or not self.features:
            return "WebdriverIO with Cucumber" if self.features else "WebdriverIO"
        return "Cucumber"

    @cached_property
    def page_objects(self) -> list[Script]:
        """Files with a class that drives the UI, or that is named as one that does."""
        driving = {place.path for place in self.places(Kind.ACTION, Kind.NAVIGATION)}
        classes = (s for s in self.scripts.values() if s.first_class)
        found = (
            s for s in classes if s.path in driving or "page" in os.path.basename(s.path).lower()
        )
        return [each for each in found if each.path not in self.test_paths]

    @property
    def anchor(self) -> Place:
        """What to cite for something that is nowhere: the config, or else the first test."""
        return self.runners.head or (self.running or self.cases)[0].place.noting("")

    def covers(self, place: Place) -> bool:
        code = self._reached.by_path.get(place.path)
        return code is None or any(c.range.line <= place.line <= c.range.end_line for c in code)

    def effects(self, *kinds: Kind) -> list[Effect]:
        return [effect for kind in kinds for effect in self._effects.get(kind, ())]

    def places(self, *kinds: Kind) -> list[Place]:
        return [effect.place for effect in self.effects(*kinds)]

    def findings(self, *rule_ids: str) -> list[Place]:
        """Those that stand. The suppressed ones are noted for the report."""
        for finding, reason, _ in self.report.suppressed:
            if finding.rule_id in rule_ids and self.covers(place := _place(finding)):
                self._suppressed[finding.rule_id, place] = reason
        places = (_place(each) for each in self.report.findings if each.rule_id in rule_ids)
        return list(filter(self.covers, places))

    def unless_suppressed(self, rule_id: str, places: Iterable[Place]) -> list[Place]:
        """For what the audit finds by itself, where a rule would have found it in a spec."""
        standing = []
        for place in dict.fromkeys(filter(self.covers, places)):
            for directive in self._directives.get(place.path, ()):
                if place.line in directive.lines and rule_id in directive.rule_ids:
                    self._suppressed[rule_id, place] = directive.reason
                    break
            else:
                standing.append(place)
        return standing

    @property
    def suppressed(self) -> list[tuple[str, Place, str]]:
        found = ((rule_id, place, why) for (rule_id, place), why in self._suppressed.items())
        return sorted(found, key=lambda entry: entry[1])

    @property
    def skipped(self) -> list[Skipped]:
        return sorted({*self.inventory.skipped, *self.definitions.skipped, *self.report.skipped})

    @cached_property
    def credentials(self) -> list[Credential]:
        """Outside the files that ISO-101 reads."""
        found = [each for file in self.features for each in in_feature(file)]
        return found + [each for script in self.unchecked for each in script.credentials]

    @cached_property
    def mask(self) -> Mask:
        values = [each for script in self.scripts.values() for each in script.secrets]
        values += (v for file in (*self.runners.files, *self.features) for v in file.own_secrets)
        return Mask([*values, *(each.value for each in self.credentials)])

    def shown_line(self, place: Place) -> str:
        """To be masked with `mask` too, which knows the secrets that only the model shows."""
        if place.path not in self._shown:
            try:
                source = Source(self.inventory.files.read(place.path))
            except Unreadable:
                return ""
            self._shown[place.path] = Document(place.path, source).masked_source
        source = self._shown[place.path]
        return source.line(place.line) if place.line <= len(source.line_starts) else ""

    @cached_property
    def _effects(self) -> dict[Kind, list[Effect]]:
        index: dict[Kind, dict[Effect, None]] = {kind: {} for kind in Kind}
        for case in self.running:
            for effect in (*case.effects, *case.background):
                index[effect.kind][effect] = None
        return {kind: list(effects) for kind, effects in index.items()}

    @cached_property
    def _directives(self) -> dict[str, tuple[Directive, ...]]:
        features = filter(None, (read_feature(file.path, file.source) for file in self.features))
        in_scripts = {path: script.directives for path, script in self.scripts.items()}
        return in_scripts | {each.path: directives_in(each) for each in features}

    def _check(
        self,
        paths: list[str],
        code: Codebase | None,
        jobs: int | None,
        tell: Progress | None = None,
    ) -> list[str]:
        """Reads Playwright's files, and with `code` their tests. Returns the other scripts."""
        others = []
        for read in read_files(partial(_read, self.workspace, code), paths, jobs, tell):
            if isinstance(read, Skipped):
                self.inventory.skipped.append(read)
            elif read.script or read.report.skipped:
                self._reports.append(read.report)
                self.scripts.update({read.script.path: read.script} if read.script else {})
                self.cases += read.cases
                self.inventory.code.reached.update(read.reached)
            else:
                others.append(read.report.path)
        return others


def _read(workspace: Workspace, code: Codebase | None, path: str) -> _Read:
    found: list[_Read] = []

    def finish(report: FileReport, file: Document) -> FileReport:
        if isinstance(file, SuiteFile):
            cases, reached = [], []
            if code and file.tests:
                code.learn_effects(file)
                cases = list(playwright_cases(code, file))
                reached = code.finish(path)
            script = summarised(file, is_checked=True)
            found.append(_Read(report, script, [] if cases and file.is_setup else cases, reached))
        return report

    report = workspace.check_and_finish(path, finish)
    return found[0]._replace(report=report) if found else _Read(report)


def _place(finding: Finding) -> Place:
    return Place(finding.path, finding.range.line, f"{finding.rule_id} {finding.title}")
