"""All that was read of one suite, as the categories ask for it."""

import os
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property

from suitewise.document import Document
from suitewise.errors import Unreadable
from suitewise.findings import Finding, Report, Skipped
from suitewise.masking import Mask
from suitewise.model.file import SuiteFile
from suitewise.reasons import reason_problem
from suitewise.source import Source
from suitewise.suppressions.directives import read_directives
from suitewise.suppressions.gherkin import read_feature
from suitewise.workspace import Workspace
from suitewise_reports.audit.evidence.cases import Case, Setup
from suitewise_reports.audit.evidence.credentials import Credential, in_feature, in_script
from suitewise_reports.audit.evidence.delivery import Delivery
from suitewise_reports.audit.evidence.effects import Effect, Kind
from suitewise_reports.audit.evidence.inventory import Inventory
from suitewise_reports.audit.evidence.location import Place
from suitewise_reports.audit.evidence.runners import Runners
from suitewise_reports.audit.evidence.scenarios import gherkin_cases
from suitewise_reports.audit.evidence.specs import mocha_cases, playwright_cases

Check = Callable[[Sequence[str]], Report]


class Suite:
    """The files at `paths` count in full. Of a file elsewhere, only what their tests run counts.

    `check` gives the engine's findings for some files.
    """

    def __init__(self, workspace: Workspace, paths: Sequence[str], check: Check) -> None:
        self.workspace = workspace
        self.inventory = inventory = Inventory(workspace, paths)
        self.code, self.definitions = inventory.code, inventory.definitions
        self.own = [*inventory.playwright, *inventory.others]
        self.cases: list[Case] = []
        for file in inventory.playwright:
            cases = list(playwright_cases(self.code, file))
            self.cases += () if cases and file.is_setup else cases
        for file in inventory.others:
            self.cases += mocha_cases(self.code, file)
        # Beside specs, features that no script defines a step for belong to another tool.
        self.features = inventory.features if self.definitions.paths or not self.cases else []
        for feature in self.features:
            self.cases += gherkin_cases(self.code, self.definitions, feature)
        self.running = [case for case in self.cases if not case.skip]
        self.test_paths = {case.path for case in self.cases}
        self.gherkin_steps = [s for case in self.running if case.is_gherkin for s in case.all_steps]
        self.runners = Runners(inventory, [case.path for case in self.cases])
        self.delivery = Delivery(inventory)
        self._own_paths = {file.path for file in self.own}
        self._used_lines = self._lines_used_elsewhere()
        self._suppressed: dict[tuple[str, Place], str] = {}
        checked = [file.path for file in self.files if inventory.is_playwrights(file.path)]
        checked += [file.path for file in (*self.runners.playwright, *self.delivery.running)]
        self.report = check(checked) if checked and self.cases else Report(())

    @cached_property
    def files(self) -> list[SuiteFile]:
        """Its own scripts, and those that its tests lead into."""
        return sorted({*self.own, *self.code.reached.values()}, key=lambda file: file.path)

    @cached_property
    def unchecked(self) -> list[SuiteFile]:
        """The scripts that `check` does not read, in a suite that is not Playwright's."""
        if self.is_playwright:
            return self.inventory.others
        return [file for file in self.files if not self.inventory.is_playwrights(file.path)]

    @cached_property
    def is_playwright(self) -> bool:
        """Whether Playwright's own runner runs it."""
        files = self.files
        declares = any(file.tests for file in self.inventory.playwright)
        is_bdd = any("playwright-bdd" in file.module.contents.specifiers for file in files)
        return bool(self.runners.playwright) or declares or is_bdd

    @cached_property
    def page_objects(self) -> list[SuiteFile]:
        """Files with a class that drives the UI, or that is named as one that does."""
        return [file for file in self.files if self._is_page_object(file)]

    @cached_property
    def setups(self) -> list[Setup]:
        return list({s.place: s for case in self.running for s in case.setups}.values())

    @property
    def anchor(self) -> Place:
        """What to cite for something that is nowhere: the config, or else the first test."""
        return self.runners.head or self.cases[0].place.noting("")

    def covers(self, place: Place) -> bool:
        lines = self._used_lines.get(place.path)
        return lines is None or any(place.line in each for each in lines)

    def effects(self, *kinds: Kind) -> list[Effect]:
        return [effect for kind in kinds for effect in self._effects.get(kind, ())]

    def places(self, *kinds: Kind) -> list[Place]:
        return [effect.place for effect in self.effects(*kinds)]

    def findings(self, *rule_ids: str) -> list[Place]:
        """Those that stand. The suppressed ones are noted for the report."""
        for finding, reason, _ in self.report.suppressed:
            if finding.rule_id in rule_ids and self.covers(place := _place(finding)):
                self._suppressed[finding.rule_id, place] = reason
        places = (_place(each) for each in self._findings if each.rule_id in rule_ids)
        return list(filter(self.covers, places))

    def unless_suppressed(self, rule_id: str, places: Iterable[Place]) -> list[Place]:
        """For what the audit finds by itself, where a rule would have found it in a spec."""
        standing = []
        for place in dict.fromkeys(filter(self.covers, places)):
            for rule_ids, lines, reason in self._directives.get(place.path, ()):
                if rule_id in rule_ids and place.line in lines:
                    self._suppressed[rule_id, place] = reason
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
        found = (*self.inventory.skipped, *self.definitions.skipped, *self.report.skipped)
        return sorted(set(found))

    @cached_property
    def credentials(self) -> list[Credential]:
        """Outside the files that ISO-101 reads."""
        found = [each for file in self.features for each in in_feature(file)]
        return found + [each for file in self.unchecked for each in in_script(file)]

    @cached_property
    def mask(self) -> Mask:
        documents = (*self.files, *self.runners.files, *self.features)
        in_code = [value for file in documents for value in file.own_secrets]
        return Mask([*in_code, *(each.value for each in self.credentials)])

    def shown_line(self, place: Place) -> str:
        if place.path not in self._shown:
            try:
                source = Source(self.inventory.files.read(place.path))
            except Unreadable:
                return ""
            self._shown[place.path] = Document(place.path, source)
        source = self._shown[place.path].masked_source
        return source.line(place.line) if place.line <= len(source.line_starts) else ""

    @cached_property
    def _shown(self) -> dict[str, Document]:
        return {file.path: file for file in (*self.files, *self.runners.files)}

    @cached_property
    def _findings(self) -> list[Finding]:
        return self.report.findings

    @cached_property
    def _effects(self) -> dict[Kind, list[Effect]]:
        index: dict[Kind, list[Effect]] = {}
        for file in self.files:
            for function, effects in self.code.effects_in(file).items():
                if file.path in self._own_paths or function in self.code.reached:
                    for effect in effects:
                        index.setdefault(effect.kind, []).append(effect)
        return index

    @cached_property
    def _directives(self) -> dict[str, list[tuple[tuple[str, ...], range, str]]]:
        features = filter(None, (read_feature(file.path, file.source) for file in self.features))
        return {
            document.path: [
                (each.rule_ids, each.lines, each.reason)
                for each in read_directives(document)
                if reason_problem(each.reason) is None
            ]
            for document in (*self.files, *features)
        }

    def _lines_used_elsewhere(self) -> dict[str, list[range]]:
        used: dict[str, list[range]] = {}
        for function, file in self.code.reached.items():
            if file.path not in self._own_paths:
                first, last = map(file.source.line_of, (function.start, function.end))
                used.setdefault(file.path, []).append(range(first, last + 1))
        return used

    def _is_page_object(self, file: SuiteFile) -> bool:
        classes = file.module.contents.classes
        if not classes or file.tests or file.path in self.test_paths:
            return False
        name = os.path.basename(file.path).lower()
        return "page" in name or any(
            function and function.owner and effect.kind in (Kind.ACTION, Kind.NAVIGATION)
            for function, effects in self.code.effects_in(file).items()
            for effect in effects
        )


def _place(finding: Finding) -> Place:
    return Place(finding.path, finding.range.line, f"{finding.rule_id} {finding.title}")
