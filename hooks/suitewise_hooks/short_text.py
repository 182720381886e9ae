"""The shorter ways in which `check` prints a result: a line for each finding, or only counts."""

from collections import Counter
from collections.abc import Iterator, Sequence

from suitewise.findings import Finding, Report, Severity
from suitewise_reports.output.ansi import BOLD, DIM, SEVERITY_STYLES, painted
from suitewise_reports.output.frames import frame, place
from suitewise_reports.output.plain import counted, printable, relative_path
from suitewise_reports.output.questions import not_measured, open_questions
from suitewise_reports.output.text import by_severity, section, tally, tally_lines, totals

MOST_FRAMES = 25
_MOST_RULES = 10
_MOST_FILES = 5
_MOST_SKIPPED = 3
_WIDTH = 78


def concise(report: Report, base_folder: str, colour: bool, notes: Sequence[str]) -> Iterator[str]:
    """In the form that editors and CI logs read as a compiler's."""
    if lines := [_line(finding, base_folder, colour) for finding in report.findings]:
        yield "\n".join(lines)
    yield from _closing(report, base_folder, colour, notes)


def summary(report: Report, base_folder: str, colour: bool, notes: Sequence[str]) -> Iterator[str]:
    yield from section("By rule", _rule_lines(report.findings, colour), colour)
    yield from section("Worst files", _file_lines(report, base_folder), colour)
    yield from _closing(report, base_folder, colour, notes)


def gravest_first(
    report: Report, base_folder: str, colour: bool, notes: Sequence[str]
) -> Iterator[str]:
    """For a long result on a terminal, where the errors would scroll away among the rest."""
    findings = report.findings
    gravest = tally(findings)[0][0].severity
    shown = [finding for finding in findings if finding.severity is gravest][:MOST_FRAMES]
    yield from (frame(finding, base_folder, colour) for finding in shown)
    yield from summary(report, base_folder, colour, notes)
    extent = f"Shown above: {by_severity(shown)}, of {counted(len(findings), 'finding')}."
    yield f"{painted(extent, BOLD, colour)} For all, add --format concise or --format text."


def _line(finding: Finding, base_folder: str, colour: bool) -> str:
    label = f"{finding.severity}[{finding.rule_id}]"
    return (
        f"{place(finding.path, finding.range, base_folder)}:"
        f" {painted(label, SEVERITY_STYLES[finding.severity], colour)} {printable(finding.message)}"
    )


def _rule_lines(findings: list[Finding], colour: bool) -> Iterator[str]:
    """The rules that do not get a line of their own are still counted."""
    import textwrap

    groups = tally(findings)
    yield from tally_lines([each for group in groups[:_MOST_RULES] for each in group], colour)
    for severity in reversed(Severity):
        rest = (group for group in groups[_MOST_RULES:] if group[0].severity is severity)
        if counts := ", ".join(f"{group[0].rule_id}\0({len(group):,})" for group in rest):
            text = f"Also {severity}: {counts}"
            lines = textwrap.wrap(text, _WIDTH, subsequent_indent="  ", break_on_hyphens=False)
            yield from (line.replace("\0", " ") for line in lines)


def _file_lines(report: Report, base_folder: str) -> Iterator[str]:
    """By their errors, then their warnings, then the rest."""
    counts = {file.path: Counter(each.severity for each in file.findings) for file in report.files}
    files = sorted(
        (file for file in report.files if file.findings),
        key=lambda file: [-counts[file.path][severity] for severity in reversed(Severity)],
    )
    for file in files[:_MOST_FILES]:
        yield f"{printable(relative_path(file.path, base_folder))}  {by_severity(file.findings)}"


def _closing(report: Report, base_folder: str, colour: bool, notes: Sequence[str]) -> Iterator[str]:
    """What the full text ends with, cut down to a few lines."""
    skipped = [f"{relative_path(path, base_folder)}  {why}" for path, why, _ in report.skipped]
    if len(skipped) > _MOST_SKIPPED:
        skipped[_MOST_SKIPPED:] = [f"and {len(skipped) - _MOST_SKIPPED:,} more; see --format text"]
    yield from section(f"Skipped ({len(report.skipped):,})", map(printable, skipped), colour)
    if count := len(report.suppressed):
        notes = [f"Suppressed: {counted(count, 'finding')}; see `suitewise suppressions`.", *notes]
    gaps = "; ".join(gap.partition(":")[0].lower() for gap in not_measured(report))
    yield "\n".join(
        (
            totals(report, base_folder, colour, notes),
            painted(f"Not measured: {gaps}.", DIM, colour),
            f"? {printable(open_questions(report, base_folder)[0])}",
        )
    )
