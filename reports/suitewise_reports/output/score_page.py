"""Describes the hygiene scorecard for a reader."""

import os
from collections import Counter
from collections.abc import Iterator

from suitewise.findings import Finding, Report, Severity
from suitewise.triage.score import ceiling
from suitewise_reports.output.blocks import (
    Badge,
    Bar,
    Bars,
    Cell,
    Entry,
    Figure,
    Findings,
    Page,
    Prose,
    Quote,
    Section,
    Table,
    Tone,
    left_out,
)
from suitewise_reports.output.json_report import skipped_entries, suppressed_entries
from suitewise_reports.output.plain import counted, relative_path
from suitewise_reports.output.questions import not_measured, open_questions
from suitewise_reports.output.scorecard import DimensionScore, Scorecard, scorecard
from suitewise_reports.output.text import tally
from suitewise_reports.output.understood import understood_entries, understood_lines

_BADGES = {
    Severity.ERROR: Badge("error", "bad"),
    Severity.WARNING: Badge("warning", "warn"),
    Severity.INFO: Badge("info", "fair"),
}
_MARKS = {"~": "~ heuristic, at half weight.", "*": "* not scored."}
_MOST_FILES = 8


def score_page(report: Report, base_folder: str, subject: str) -> Page:
    card, findings = scorecard(report), report.findings
    tests = counted(sum(file.tests for file in report.files), "test")
    if idle := sum(not test.runs for test in report.tests):
        tests += f" ({idle:,} switched off)"
    files = counted(sum(file.checked for file in report.files), "file")
    partly = len({entry.path for entry in report.skipped}) - card.unread
    gap = f" **{counted(partly, 'file')} could not be analysed in full**." if partly else ""
    understood = understood_lines(understood_entries(report, base_folder))
    entries = [_entry(finding, base_folder) for finding in findings]
    sections = [_dimensions(card)]
    if findings:
        sections += [_by_rule(findings, card), _by_file(entries)]
    titles = {finding.rule_id: finding.title for finding in findings}
    sections.append(Section("Each finding", [Findings("Rule", entries, titles)], html_only=True))
    sections += left_out(
        suppressed_entries(report, base_folder), skipped_entries(report.skipped, base_folder)
    )
    return Page(
        "Hygiene scorecard",
        subject,
        "Hygiene score",
        sections,
        not_measured(report),
        open_questions(report, base_folder),
        summary=Prose(" ".join([f"{tests} in {files}, read and not run.{gap}", *understood])),
        score=_headline(card),
        figures=list(_figures(report)),
        incomplete=f"{counted(card.unread, 'file')} skipped" if card.unread else "",
    )


def _headline(card: Scorecard) -> Figure:
    score, measured, total = card.headline, len(card.measured), len(card.dimensions)
    note = f"{measured} of {total} dimensions measured" if measured < total else ""
    if score is None:
        return Figure("Hygiene score", "n/a", note)
    return Figure("Hygiene score", f"{score}/100", note, _tone(score), score / 100)


def _figures(report: Report) -> Iterator[Figure]:
    counts = Counter(finding.severity for finding in report.findings)
    for label, severity in zip(("Errors", "Warnings", "Info"), _BADGES, strict=True):
        count = counts[severity]
        yield Figure(label, f"{count:,}", tone=_BADGES[severity].tone if count else "plain")
    yield Figure("Suppressed", f"{len(report.suppressed):,}")


def _tone(score: int) -> Tone:
    return "good" if score >= 90 else "warn" if score >= 60 else "bad"


def _dimensions(card: Scorecard) -> Section:
    """Says where a share of tests sets the score, as the counts beside its bar would not."""
    limits = [
        f"{_name(each)} is held to {each.score}, as an error is reached by"
        f" {each.tests_with_errors:,} of {counted(each.tests, 'test')}."
        for each in card.dimensions
        if each.tests_with_errors and each.score == ceiling(each.tests_with_errors, each.tests)
    ]
    note = [Prose(" ".join([*limits, "`suitewise tests` lists them."]))] if limits else []
    return Section("Dimensions", [Bars("Dimension", list(map(_bar, card.dimensions))), *note])


def _name(entry: DimensionScore) -> str:
    return entry.dimension.replace("-", " ").capitalize().replace("Ci ", "CI ")


def _bar(entry: DimensionScore) -> Bar:
    name = _name(entry)
    if entry.score is None:
        return Bar(name, None, "n/a", note="nothing judged")
    chances = counted(entry.opportunities, "opportunity", "opportunities")
    note = f"{counted(entry.findings, 'finding')} in {chances}"
    return Bar(name, entry.score / 100, str(entry.score), _tone(entry.score), note)


def _by_rule(findings: list[Finding], card: Scorecard) -> Section:
    scored = {entry.dimension for entry in card.dimensions}
    rows: list[tuple[Cell, ...]] = []
    marks = set()
    for first, *rest in tally(findings):
        mark = "*" if first.dimension not in scored else "~" * first.heuristic
        marks.add(mark)
        rows.append((1 + len(rest), _BADGES[first.severity], first.rule_id + mark, first.title))
    legend = [text for mark, text in _MARKS.items() if mark in marks]
    note = Prose(" ".join([*legend, "`suitewise check` shows each one."]))
    return Section(f"Findings ({len(findings):,})", [Table((), rows), note], narrow=True)


def _by_file(entries: list[Entry]) -> Section:
    top = Counter(entry.quotes[0].path for entry in entries).most_common(_MOST_FILES)
    bars = [
        Bar(os.path.basename(path), count / top[0][1], f"{count:,}", note=os.path.dirname(path))
        for path, count in top
    ]
    chart = Bars("File", bars)
    return Section("Files with the most findings", [chart], narrow=True, html_only=True)


def _entry(finding: Finding, base_folder: str) -> Entry:
    details = [("Why it matters", finding.rationale)]
    for related in finding.related:
        where = f"{relative_path(related.path, base_folder)}:{related.range.line}"
        details.append(("See also", f"`{where}` {related.message}"))
    if finding.fix:
        how = "`suitewise check --fix`" if finding.fix.safe else "a quick fix in the editor"
        details.append(("Fix", f"{finding.fix.title} ({how})"))
    if finding.heuristic:
        details.append(("Confidence", "Heuristic: read the code before you act on it."))
    path, excerpt = relative_path(finding.path, base_folder), finding.excerpt
    return Entry(
        _BADGES[finding.severity],
        finding.rule_id,
        Prose(finding.title),
        Prose(finding.message),
        quotes=[Quote(path, excerpt.first_line, excerpt.lines, marked=finding.range)],
        details=[(label, Prose(text)) for label, text in details],
    )
