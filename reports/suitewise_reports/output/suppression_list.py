"""Every suppression of a suite, with what it does and since when."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import datetime
from enum import StrEnum
from typing import Any, NamedTuple

from suitewise.document import Document
from suitewise.findings import FileReport, Report
from suitewise.reasons import reason_problem
from suitewise.suppressions.comment_places import left_to_audit
from suitewise.suppressions.directives import Directive
from suitewise_reports.output.blocks import Badge, Cell, Page, Section, Table, left_out
from suitewise_reports.output.caveats import DISCLAIMER
from suitewise_reports.output.json_report import SCHEMA_VERSION, json_path, skipped_entries
from suitewise_reports.output.plain import counted, relative_path

_NOT_MEASURED = "Whether a reason is true, or still true"
_QUESTION = "Which of these would nobody add today, and who could remove them?"
_QUESTION_FOR_NONE = "Are any rules switched off in the config instead, where no reason is kept?"
_SHALLOW = "The real ages: this clone is shallow, so a suppression may be older than is shown"


class Status(StrEnum):
    APPLIED = "applied"
    UNUSED = "unused"
    INVALID = "invalid"
    AUDIT = "audit"


class Suppression(NamedTuple):
    """A directive and what it does. `written` is None outside git and before a commit."""

    path: str
    directive: Directive
    findings: int
    problem: str | None
    written: datetime | None
    is_for_audit: bool

    @property
    def status(self) -> Status:
        if self.findings:
            return Status.APPLIED
        if self.problem:
            return Status.INVALID
        return Status.AUDIT if self.is_for_audit else Status.UNUSED


class SuppressionList(NamedTuple):
    """What `suitewise suppressions` reports."""

    entries: Sequence[Suppression]
    report: Report
    now: datetime
    in_git: bool
    shallow: bool

    def age_in_days(self, entry: Suppression) -> int | None:
        return max(0, (self.now - entry.written).days) if entry.written else None

    @property
    def not_measured(self) -> list[str]:
        return [_NOT_MEASURED, *[_SHALLOW] * self.shallow]

    @property
    def open_questions(self) -> list[str]:
        return [_QUESTION if self.entries else _QUESTION_FOR_NONE]


def judged(
    file: FileReport,
    document: Document,
    directives: Sequence[Directive],
    known: Sequence[str],
    dates: dict[int, datetime],
) -> Iterator[Suppression]:
    applied = Counter((line, found.rule_id, reason) for found, reason, line in file.suppressed)
    for directive in directives:
        shown = directive._replace(reason=document.mask(directive.reason))
        keys = ((directive.line, rule_id, shown.reason) for rule_id in directive.rule_ids)
        count = sum(applied.pop(key, 0) for key in keys)
        problem = None if count else _problem(directive, known)
        for_audit = not left_to_audit(document).isdisjoint(directive.rule_ids)
        written = dates.get(directive.line)
        yield Suppression(file.path, shown, count, problem, written, for_audit)


def suppressions_document(found: SuppressionList, base_folder: str) -> dict[str, Any]:
    return {
        "schemaVersion": SCHEMA_VERSION,
        "suppressions": [
            {
                "path": json_path(entry.path, base_folder),
                "line": entry.directive.line,
                "ruleIds": list(entry.directive.rule_ids),
                "wholeFile": entry.directive.whole_file,
                "reason": entry.directive.reason,
                "status": entry.status.value,
                "findings": entry.findings,
                "date": entry.written and entry.written.date().isoformat(),
                "ageDays": found.age_in_days(entry),
            }
            for entry in found.entries
        ],
        "skipped": skipped_entries(found.report.skipped, base_folder),
        "notMeasured": found.not_measured,
        "openQuestions": found.open_questions,
        "disclaimer": DISCLAIMER,
    }


def suppressions_page(found: SuppressionList, base_folder: str) -> Page:
    rows = [[_lines(found, entry, base_folder)] for entry in found.entries]
    sections = [Section("Suppressions", [Table((), rows)])] if rows else []
    sections += left_out((), skipped_entries(found.report.skipped, base_folder))
    return Page(
        "Suppressions", "", _summary(found), sections, found.not_measured, found.open_questions
    )


def _lines(found: SuppressionList, entry: Suppression, base_folder: str) -> Cell:
    directive = entry.directive
    facts = "; ".join(filter(None, [_effect(entry), _age(found, entry)]))
    where = f"{relative_path(entry.path, base_folder)}:{directive.line}"
    return [
        f"{where}  {', '.join(directive.rule_ids)}",
        f"  {directive.reason}",
        Badge(f"  {facts}", "bad" if entry.status in (Status.UNUSED, Status.INVALID) else "plain"),
    ]


def _problem(directive: Directive, known: Sequence[str]) -> str | None:
    if not any(rule_id in known for rule_id in directive.rule_ids):
        return "it names no rule that can be suppressed"
    return reason_problem(directive.reason)


def _effect(entry: Suppression) -> str:
    if entry.problem:
        return f"invalid: {entry.problem.rstrip('.')}"
    if entry.status is Status.AUDIT:
        return "only `suitewise audit` looks for this here"
    scope = " in the whole file" * entry.directive.whole_file
    if not entry.findings:
        return f"unused: it suppresses nothing{scope}"
    return f"applied to {counted(entry.findings, 'finding')}{scope}"


def _age(found: SuppressionList, entry: Suppression) -> str:
    days = found.age_in_days(entry)
    if days is None or entry.written is None:
        return "not committed" if found.in_git else ""
    return f"{counted(days, 'day')} old ({entry.written.date().isoformat()})"


def _summary(found: SuppressionList) -> str:
    files = counted(sum(file.checked for file in found.report.files), "file")
    if not found.entries:
        return f"No suppressions in {files}."
    counts = Counter(entry.status for entry in found.entries)
    parts = ", ".join(
        f"{counts[status]:,} {'for the audit' if status is Status.AUDIT else status}"
        for status in Status
        if counts[status]
    )
    ages = "" if found.in_git else " Ages need a git repository."
    return f"{counted(len(found.entries), 'suppression')} in {files}: {parts}.{ages}"
