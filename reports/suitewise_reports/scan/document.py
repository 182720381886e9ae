"""The Sokrates findings file."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import UTC, datetime
from functools import cache
from itertools import islice
from typing import Any

from suitewise.errors import Unreadable
from suitewise.masking import Mask
from suitewise.source import Source
from suitewise.workspace import Workspace
from suitewise_reports.output.caveats import DISCLAIMER
from suitewise_reports.output.plain import relative_path, well_formed
from suitewise_reports.output.understood import understood_entries
from suitewise_reports.scan.evidence import Citations
from suitewise_reports.scan.findings import posture
from suitewise_reports.scan.findings.coverage_map import coverage_findings
from suitewise_reports.scan.findings.finding import SCANNER, Finding
from suitewise_reports.scan.findings.gaps import gap_findings
from suitewise_reports.scan.findings.infrastructure import infrastructure_findings
from suitewise_reports.scan.findings.model import model_findings
from suitewise_reports.scan.findings.quality import quality_findings
from suitewise_reports.scan.grading import grade_components
from suitewise_reports.scan.stats import read_stats
from suitewise_reports.scan.survey import Survey

SCANNER_VERSION = "1.1"
_LONGEST_TITLE = 120
_MOST_EVIDENCE = 3
_MOST_LISTED = 200


def scan_document(survey: Survey, workspace: Workspace, output_folder: str) -> dict[str, Any]:
    """`src_root` is relative to `output_folder`. The workspace knows the suite's secrets."""
    absolute = survey.inventory.absolute

    @cache
    def as_shown(path: str) -> tuple[Source, Mask] | None:
        with suppress(Unreadable):
            if path in survey.suite_reports and (known := workspace.document(absolute(path))):
                return known.masked_source, known.mask
        return None

    def masked(finding: Finding) -> Finding:
        """Its lists quote the titles and reasons of tests."""
        quoted = {site.path for site, _ in finding.evidence if site.detail}
        mask = Mask(value for shown in map(as_shown, quoted) if shown for value in shown[1].known)
        lists = {k: v[:_MOST_LISTED] for k, v in finding.attributes.items() if isinstance(v, list)}
        return finding._replace(attributes=_each_text({**finding.attributes, **lists}, mask))

    grades = grade_components(survey)
    stats = read_stats(survey, grades)
    findings = []
    if survey.main or survey.test_code:
        findings = [
            *model_findings(survey, stats),
            *coverage_findings(survey, grades),
            *quality_findings(survey),
            *infrastructure_findings(survey),
            *gap_findings(survey, grades),
        ]
    findings.append(posture.posture(survey, grades, stats, findings))
    citations = Citations(survey.inventory, lambda path: (as_shown(path) or [None])[0])
    target = {"name": survey.name, "src_root": relative_path(survey.root, output_folder)}
    document = {
        "scanner": SCANNER,
        "scanner_version": SCANNER_VERSION,
        "analyzed_at": datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ"),
        "target": target | ({"commit": survey.history.commit} if survey.history.commit else {}),
        "summary": posture.summary(survey, grades, findings),
        "findings": [_entry(masked(finding), citations) for finding in findings],
        "stats": {
            **stats,
            "unread_languages": dict(survey.inventory.unread_languages.most_common()),
            "skipped_files": list(_skipped(survey)),
            **understood_entries(survey.report, survey.root),
            "not_measured": list(posture.not_measured(survey)),
            "open_questions": list(posture.open_questions(survey, grades)),
            "disclaimer": DISCLAIMER,
        },
    }
    return {key: _each_text(value, well_formed) for key, value in document.items()}


def _entry(finding: Finding, citations: Citations) -> dict[str, Any]:
    notes = {site[:2]: (site, note) for site, note in reversed(finding.evidence[:50])}
    wanted = [notes[at] for at in dict.fromkeys(site[:2] for site, _ in finding.evidence[:50])]
    quotes = (citations.cite(*item) for item in wanted)
    evidence = list(islice(filter(None, quotes), _MOST_EVIDENCE))
    # Where no line can be quoted, the files are still named.
    refs = [*finding.refs, *dict.fromkeys(f"file:{s.path}" for s, _ in wanted[:3] if not evidence)]
    title = well_formed(finding.title)
    optional = {
        "recommendation": finding.recommendation if finding.severity != "info" else "",
        "sokrates_refs": refs,
        "attributes": dict(finding.attributes),
    }
    return {
        "id": finding.id,
        "group": finding.key.partition("/")[0],
        "title": title if len(title) <= _LONGEST_TITLE else title[: _LONGEST_TITLE - 1] + "…",
        "description": finding.description,
        "severity": finding.severity,
        "confidence": finding.confidence if evidence or refs else "possible",
        "evidence": evidence,
        **{key: value for key, value in optional.items() if value},
    }


def _skipped(survey: Survey) -> Iterator[dict[str, str]]:
    reasons = dict(survey.inventory.skipped)
    for entry in survey.report.skipped:
        if (path := relative_path(entry.path, survey.root)) in survey.inventory.files:
            reasons.setdefault(path, f"not fully checked as Playwright code: {entry.reason}")
    return ({"path": path, "reason": reasons[path]} for path in sorted(reasons))


def _each_text(value: Any, change: Callable[[str], str]) -> Any:
    if isinstance(value, dict):
        return {change(key): _each_text(item, change) for key, item in value.items()}
    if isinstance(value, list):
        return [_each_text(item, change) for item in value]
    return change(value) if isinstance(value, str) else value
