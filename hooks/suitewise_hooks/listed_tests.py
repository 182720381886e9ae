"""The output of `suitewise tests`: a table, JSON, or arguments for Playwright."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from suitewise.findings import Report, Severity, TestOutline
from suitewise.triage.imports import Imports
from suitewise.workspace import Workspace
from suitewise_reports.output.blocks import Badge, Cell, Json, Page, Prose, Section, Table, left_out
from suitewise_reports.output.json_report import (
    SCHEMA_VERSION,
    caveat_entries,
    json_path,
    skipped_entries,
)
from suitewise_reports.output.plain import counted, relative_path, well_formed
from suitewise_reports.output.questions import not_measured, open_questions
from suitewise_reports.output.run_list import counts_document
from suitewise_reports.output.understood import understood_entries, understood_lines

_SLEEPS = "Sleeps of unknown length, and the repeats of one in a loop"
_APPLICATION = "Changes that reach a test through the running application, a package or `.env`"
_MOST_RULES = 3
_MOST_SKIPPED = 10


class TestList(NamedTuple):
    """Some of the tests of `report`; with `since`, those that were touched since that revision."""

    tests: Sequence[TestOutline]
    report: Report
    since: str | None

    @property
    def headline(self) -> str:
        total = counted(len(self.report.tests), "test")
        if self.since is None:
            return f"{total}."
        return f"{len(self.tests):,} of {total} touched since the merge base with {self.since}."

    @property
    def not_measured(self) -> list[str]:
        changes = [] if self.since is None else [Prose(_APPLICATION)]
        return [*changes, _SLEEPS, *not_measured(self.report)]


def tests_document(found: TestList, base_folder: str) -> Json:
    shown = cache(lambda path: json_path(path, base_folder))
    return {
        "schemaVersion": SCHEMA_VERSION,
        "tests": [
            {
                "path": shown(test.path),
                "line": test.line,
                "title": well_formed(test.title),
                "tags": list(map(well_formed, test.tags)),
                "skipped": not test.runs,
                "sleepMs": test.sleep_ms,
                "findings": [
                    {
                        "ruleId": each.rule_id,
                        "severity": each.severity.value,
                        "path": shown(each.path),
                        "line": each.range.line,
                    }
                    for each in test.findings
                ],
                "runs": test.counts and counts_document(test.counts),
            }
            for test in found.tests
        ],
        "skipped": skipped_entries(found.report.skipped, base_folder),
        **understood_entries(found.report, base_folder),
        **caveat_entries(found.report, base_folder),
        "notMeasured": found.not_measured,
    }


def tests_page(found: TestList, base_folder: str) -> Page:
    columns = ("Failed", "Errors", "Warnings", "Sleep", "Test")
    # Without counted runs, their column would be empty.
    first = 0 if any(test.counts for test in found.tests) else 1
    rows = [_row(test, base_folder)[first:] for test in found.tests]
    sections = [Section("Tests", [Table(columns[first:], rows)])] if rows else []
    sections += left_out([], skipped_entries(found.report.skipped, base_folder), _MOST_SKIPPED)
    understood = understood_lines(understood_entries(found.report, base_folder))
    return Page(
        *("Tests", "", found.headline, sections, found.not_measured),
        open_questions(found.report, base_folder),
        summary=Prose(" ".join([*_totals(found.tests), *understood])),
    )


def playwright_filters(found: TestList, workspace: Workspace) -> list[str]:
    """`file:LINE`, or whole specs where Playwright would place the test somewhere else."""
    configs = workspace.project.membership.configs

    @cache
    def imports() -> Imports:
        return Imports(workspace.project, configs.listing(found.tests[0].path))

    filters: list[str] = []
    for test in found.tests:
        if test.is_shared:
            users = imports().dependents([test.path])
            specs = (path for path in users if configs.runs(path) is not False)
            filters += (_pattern(path, workspace.root) for path in sorted(specs))
        else:
            line = "" if test.is_wrapped else f":{test.line}"
            filters.append(_pattern(test.path, workspace.root) + line)
    return list(dict.fromkeys(filters))


def _pattern(path: str, base_folder: str) -> str:
    """Playwright reads a path as a regex. A dot stands for what it, or a shell, would misread."""
    name = re.sub(r"^(?:\.\./)+", "", relative_path(path, base_folder))
    return re.sub(r"^-|[^\w/.@,=\U00010000-\U0010ffff-]", ".", name)


def _row(test: TestOutline, base_folder: str) -> tuple[Cell, ...]:
    severities = Counter(each.severity for each in test.findings)
    place = f"{relative_path(test.path, base_folder)}:{test.line}"
    title = test.title if test.runs else f"(skipped) {test.title}"
    errors = Counter(each.rule_id for each in test.findings if each.severity is Severity.ERROR)
    rules = " ".join(rule for rule, _ in errors.most_common(_MOST_RULES))
    lines: list[str | Badge] = [title, f"  {place}  {rules}".rstrip()]
    failed = f"{test.counts.failed:,} of {test.counts.attempts:,}" if test.counts else ""
    sleep = _seconds(test.sleep_ms) if test.sleep_ms else ""
    return failed, severities[Severity.ERROR], severities[Severity.WARNING], sleep, lines


def _totals(tests: Sequence[TestOutline]) -> list[str]:
    running = [test for test in tests if test.runs]
    sleeping = [test.sleep_ms for test in running if test.sleep_ms]
    faulty = sum(any(each.severity is Severity.ERROR for each in test.findings) for test in running)
    parts = (
        (len(tests) - len(running), "Skipped: {:,}."),
        (faulty, "Reaching an error: {:,}."),
        (len(sleeping), f"Sleeping: {{:,}}, for {_seconds(sum(sleeping))} in all."),
    )
    return [sentence.format(count) for count, sentence in parts if count]


def _seconds(milliseconds: int) -> str:
    return f"{milliseconds / 1000:,.3f}".rstrip("0").rstrip(".") + "s"
