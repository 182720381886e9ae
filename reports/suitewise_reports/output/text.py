"""What `check` prints for a person. It does without rich, which would double its start-up."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from suitewise.findings import Finding, Report, Severity
from suitewise_reports.output.ansi import BOLD, DIM, SEVERITY_STYLES, painted
from suitewise_reports.output.caveats import DISCLAIMER
from suitewise_reports.output.frames import frame
from suitewise_reports.output.plain import counted, printable, relative_path
from suitewise_reports.output.questions import not_measured, open_questions
from suitewise_reports.output.understood import understood_entries, understood_lines

# Fewer findings than this can be taken in by scrolling up.
_TALLY_FROM = 25


def check_text(
    report: Report, base_folder: str, colour: bool, notes: Sequence[str] = ()
) -> Iterator[str]:
    """Blocks of text, to be printed with an empty line between them."""
    findings = report.findings
    for finding in findings:
        yield frame(finding, base_folder, colour)
    if len(findings) >= _TALLY_FROM:
        yield from section("By rule", tally_lines(findings, colour), colour)
    yield from closing(report, base_folder, colour, notes)


def closing(
    report: Report,
    base_folder: str,
    colour: bool,
    notes: Sequence[str] = (),
    *,
    count_fixes: bool = True,
) -> Iterator[str]:
    """All that follows the findings. `notes` say what else the run did or left out."""
    yield from exceptions(report, base_folder, colour)
    yield totals(report, base_folder, colour, notes, count_fixes)
    gaps = [f"- {gap}" for gap in not_measured(report)]
    yield from section("Not measured", [*gaps, painted(DISCLAIMER, DIM, colour)], colour)
    questions = (f"? {printable(question)}" for question in open_questions(report, base_folder))
    yield from section("Open questions", questions, colour)


def totals(
    report: Report, base_folder: str, colour: bool, notes: Sequence[str], count_fixes: bool = True
) -> str:
    understood = understood_lines(understood_entries(report, base_folder))
    lines = [painted(_summary(report), BOLD, colour), *map(printable, (*understood, *notes))]
    return "\n".join([*lines, *_next_steps(report.findings, count_fixes)])


def exceptions(report: Report, base_folder: str, colour: bool) -> Iterator[str]:
    """The suppressions that applied and the files that were skipped."""
    suppressed = [
        f"{relative_path(finding.path, base_folder)}:{finding.range.line}"
        f"  {finding.rule_id}  {reason}"
        for finding, reason, _ in report.suppressed
    ]
    yield from section(f"Suppressed ({len(suppressed):,})", map(printable, suppressed), colour)
    lines = [f"{relative_path(path, base_folder)}  {reason}" for path, reason, _ in report.skipped]
    yield from section(f"Skipped ({len(lines):,})", map(printable, lines), colour)


def section(title: str, lines: Iterable[str], colour: bool) -> Iterator[str]:
    """One block, or none if there are no lines."""
    if body := "".join(f"\n  {line}" if line else "\n" for line in lines):
        yield painted(title, BOLD, colour) + body


def tally(findings: Iterable[Finding]) -> list[list[Finding]]:
    """The findings of each rule and severity, the gravest and then the most frequent first."""
    groups: dict[tuple[Severity, str], list[Finding]] = {}
    for finding in findings:
        groups.setdefault((finding.severity, finding.rule_id), []).append(finding)
    ranks = list(Severity)
    order = sorted(groups, key=lambda key: (-ranks.index(key[0]), -len(groups[key]), key[1]))
    return [groups[key] for key in order]


def tally_lines(findings: list[Finding], colour: bool) -> Iterator[str]:
    width = len(f"{len(findings):,}")
    for group in tally(findings):
        first = group[0]
        severity = painted(f"{first.severity:<7}", SEVERITY_STYLES[first.severity], colour)
        yield f"{len(group):>{width},}  {severity}  {first.rule_id:<8}  {first.title}"


def by_severity(findings: Iterable[Finding]) -> str:
    """Such as "2 errors, 1 info"."""
    counts = Counter(finding.severity for finding in findings)
    return ", ".join(
        counted(counts[severity], severity, "info" if severity is Severity.INFO else "")
        for severity in reversed(Severity)
        if counts[severity]
    )


def _summary(report: Report) -> str:
    found = by_severity(report.findings)
    checked = counted(sum(file.checked for file in report.files), "file")
    skipped = sum(bool(file.skipped) and not file.checked for file in report.files)
    left_out = f" and skipped {skipped:,}" if skipped else ""
    return f"Checked {checked}{left_out}: {found or 'no findings'}."


def _next_steps(findings: list[Finding], count_fixes: bool) -> Iterator[str]:
    fixable = sum(bool(finding.fix and finding.fix.safe) for finding in findings)
    if fixable and count_fixes:
        yield f"{fixable:,} can be fixed with --fix."
    if (offered := sum(bool(each.fix) for each in findings) - fixable) and count_fixes:
        more = " more" * bool(fixable)
        yield f"{offered:,}{more} can be fixed with --fix --unsafe-fixes; --diff shows how."
    if findings:
        rule_id = tally(findings)[0][0].rule_id
        yield f"For a rule's reason and examples: suitewise explain {rule_id}"
