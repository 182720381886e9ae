"""The hygiene scorecard as a page."""

import os
from collections import Counter
from collections.abc import Iterator
from typing import Any

from suitewise.findings import Finding, Report, Severity
from suitewise_reports.output.html.page import (
    Badge,
    Bar,
    Bars,
    Code,
    Entry,
    Figure,
    Page,
    Section,
    Table,
    Tone,
)
from suitewise_reports.output.html.shell import render
from suitewise_reports.output.plain import counted

_TONES: dict[Severity, Tone] = {
    Severity.ERROR: "bad",
    Severity.WARNING: "warn",
    Severity.INFO: "fair",
}
_CHART_ROWS = 8


def score_page(document: dict[str, Any], report: Report) -> str:
    """`document` is what `report_document` made of `report`."""
    findings = report.findings
    paths = [entry["path"] for entry in document["findings"]]
    ranked = sorted(zip(findings, paths, strict=True), key=lambda p: [*_TONES].index(p[0].severity))
    folders = [os.path.dirname(file.path) for file in report.files]
    return render(
        Page(
            title="Hygiene scorecard",
            subject=os.path.basename(os.path.commonpath(folders)) if folders else "No files",
            summary=_summary(document, report),
            figures=list(_figures(document, report)),
            sections=list(_charts(document, findings, paths)),
            entries=[_entry(finding, path) for finding, path in ranked],
            kind_label="Rule",
            not_measured=document["notMeasured"],
            questions=document["openQuestions"],
            disclaimer=document["disclaimer"],
            appendix=list(_appendix(document)),
        )
    )


def _summary(document: dict[str, Any], report: Report) -> str:
    tests = counted(sum(file.tests for file in report.files), "test")
    text = f"{tests} in {counted(document['filesScanned'], 'file')}, read and not run."
    if skipped := len({entry["path"] for entry in document["skipped"]}):
        text += f" **{counted(skipped, 'file')} could not be analysed in full**; see below."
    return text


def _figures(document: dict[str, Any], report: Report) -> Iterator[Figure]:
    score = document["hygieneScore"]
    note = "of 100, from {measured} of {total} dimensions".format(**document["coverage"])
    if score is None:
        yield Figure("Hygiene score", "n/a", "nothing could be measured")
    else:
        yield Figure("Hygiene score", str(score), note, _tone(score), score / 100)
    counts = Counter(finding.severity for finding in report.findings)
    for label, (severity, tone) in zip(("Errors", "Warnings", "Info"), _TONES.items(), strict=True):
        yield Figure(label, f"{counts[severity]:,}", tone=tone if counts[severity] else "plain")
    yield Figure("Suppressed", f"{len(document['suppressed']):,}")


def _tone(score: int) -> Tone:
    return "good" if score >= 90 else "warn" if score >= 60 else "bad"


def _charts(
    document: dict[str, Any], findings: list[Finding], paths: list[str]
) -> Iterator[Section]:
    dimensions = [_dimension_bar(entry) for entry in document["dimensions"]]
    yield Section("Dimensions", Bars(dimensions))
    if findings:
        rules = Counter(_rule_label(finding) for finding in findings)
        yield Section("Most frequent rules", _ranking(rules), narrow=True)
        yield Section("Files with the most findings", _file_ranking(Counter(paths)), narrow=True)


def _dimension_bar(entry: dict[str, Any]) -> Bar:
    score = entry["score"]
    if score is None:
        return Bar(entry["dimension"], None, "n/a", note="nothing to measure")
    chances = counted(entry["opportunities"], "opportunity", "opportunities")
    note = f"{counted(entry['findings'], 'finding')} in {chances}"
    return Bar(entry["dimension"], score / 100, str(score), _tone(score), note)


def _ranking(counts: Counter[str]) -> Bars:
    top = counts.most_common(_CHART_ROWS)
    return Bars([Bar(label, count / top[0][1], f"{count:,}") for label, count in top])


def _file_ranking(counts: Counter[str]) -> Bars:
    parts = ((bar, *os.path.split(bar.label)) for bar in _ranking(counts).bars)
    return Bars([bar._replace(label=name, note=folder) for bar, folder, name in parts])


def _rule_label(finding: Finding) -> str:
    return f"{finding.rule_id} {finding.title}"


def _entry(finding: Finding, path: str) -> Entry:
    place = f"{path}:{finding.range.line}"
    details = [("Why it matters", finding.rationale)]
    for related in finding.related:
        beside = os.path.relpath(related.path, os.path.dirname(finding.path))
        shown = os.path.normpath(os.path.join(os.path.dirname(path), beside)).replace(os.sep, "/")
        details.append(("See also", f"`{shown}:{related.range.line}` {related.message}"))
    if finding.fix:
        how = "`suitewise check --fix`" if finding.fix.safe else "a quick fix in the editor"
        details.append(("Fix", f"{finding.fix.title} ({how})"))
    if finding.heuristic:
        details.append(("Confidence", "Heuristic: read the code before you act on it."))
    return Entry(
        severity=Badge(finding.severity.value, _TONES[finding.severity]),
        kind=finding.rule_id,
        title=finding.title,
        place=place,
        message=finding.message,
        code=[Code(place, finding.excerpt.first_line, finding.excerpt.lines, finding.range)],
        details=details,
    )


def _appendix(document: dict[str, Any]) -> Iterator[Section]:
    if rows := [
        (entry["ruleId"], f"{entry['path']}:{entry['line']}", entry["reason"])
        for entry in document["suppressed"]
    ]:
        yield Section("Suppressions that applied", Table(("Rule", "Place", "Reason"), rows))
    if skipped := [(entry["path"], entry["reason"]) for entry in document["skipped"]]:
        yield Section("Skipped files", Table(("File", "Cause"), skipped))
