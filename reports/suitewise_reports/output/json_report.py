"""The JSON document that `check --json` and `score --json` print."""

from collections.abc import Iterable
from typing import Any

from suitewise.findings import Finding, Report, Severity, Skipped
from suitewise_reports.output.caveats import DISCLAIMER
from suitewise_reports.output.plain import relative_path, well_formed
from suitewise_reports.output.questions import not_measured, open_questions
from suitewise_reports.output.scorecard import scorecard
from suitewise_reports.output.understood import understood_entries

SCHEMA_VERSION = 1
_DIMENSION_KEYS = ("dimension", "score", "findings", "opportunities")


def report_document(
    report: Report, base_folder: str, least: Severity = Severity.INFO
) -> dict[str, Any]:
    """Paths are relative to `base_folder`. Findings below `least` are scored, but not listed."""
    card, report = scorecard(report), report.down_to(least)
    return {
        "schemaVersion": SCHEMA_VERSION,
        "hygieneScore": card.headline,
        "coverage": {"measured": len(card.measured), "total": len(card.dimensions)},
        "filesScanned": sum(file.checked for file in report.files),
        "dimensions": [dict(zip(_DIMENSION_KEYS, each, strict=False)) for each in card.dimensions],
        "findings": [finding_entry(finding, base_folder) for finding in report.findings],
        **_mended_entry(report, base_folder),
        "suppressed": suppressed_entries(report, base_folder),
        "skipped": skipped_entries(report.skipped, base_folder),
        **understood_entries(report, base_folder),
        **caveat_entries(report, base_folder),
    }


def _mended_entry(report: Report, base_folder: str) -> dict[str, Any]:
    if report.mended is None:
        return {}
    return {"mended": [finding_entry(finding, base_folder) for finding in report.mended]}


def suppressed_entries(report: Report, base_folder: str) -> list[dict[str, Any]]:
    return [
        {
            "ruleId": finding.rule_id,
            "path": json_path(finding.path, base_folder),
            "line": finding.range.line,
            "reason": reason,
        }
        for finding, reason, _ in report.suppressed
    ]


def skipped_entries(skipped: Iterable[Skipped], base_folder: str) -> list[dict[str, str]]:
    return [
        {"path": json_path(entry.path, base_folder), "reason": well_formed(entry.reason)}
        for entry in skipped
    ]


def caveat_entries(report: Report, base_folder: str) -> dict[str, Any]:
    return {
        "notMeasured": not_measured(report),
        "openQuestions": [well_formed(text) for text in open_questions(report, base_folder)],
        "disclaimer": DISCLAIMER,
    }


def finding_entry(finding: Finding, base_folder: str) -> dict[str, Any]:
    return {
        "ruleId": finding.rule_id,
        "dimension": finding.dimension,
        "severity": finding.severity.value,
        "confidence": confidence(finding.heuristic),
        "title": finding.title,
        "message": well_formed(finding.message),
        "rationale": finding.rationale,
        "path": json_path(finding.path, base_folder),
        "line": finding.range.line,
        "column": finding.range.column,
        "endLine": finding.range.end_line,
        "endColumn": finding.range.end_column,
        "match": finding.match,
        "test": finding.test and well_formed(finding.test),
    }


def confidence(heuristic: bool) -> str:
    return "heuristic" if heuristic else "high"


def json_path(path: str, base_folder: str) -> str:
    return well_formed(relative_path(path, base_folder))
