"""Findings as GitHub Actions workflow commands, which show as annotations on a pull request."""

from collections import Counter
from collections.abc import Iterator, Mapping

from suitewise.findings import Finding, Report, Severity
from suitewise_reports.output.frames import place
from suitewise_reports.output.plain import counted, listed, printable, relative_path

_LEVELS = {Severity.ERROR: "error", Severity.WARNING: "warning", Severity.INFO: "notice"}
# GitHub makes annotations of the first ten commands of each level in a step, and logs the rest.
_SHOWN_OF_A_LEVEL = 10
_DATA_ESCAPES = {ord(char): f"%{ord(char):02X}" for char in "%\r\n"}
_PROPERTY_ESCAPES = {ord(char): f"%{ord(char):02X}" for char in "%\r\n:,"}


def annotations(report: Report, base_folder: str) -> Iterator[str]:
    """One line each. GitHub takes paths from the top of the repository."""
    yield from _overflow_notice(report)
    for finding in report.findings:
        yield _annotation(finding, base_folder)
    for entry in report.skipped:
        path = relative_path(entry.path, base_folder)
        properties = {"title": "suitewise (skipped)", "file": path}
        yield _command("warning", properties, f"{path}: {entry.reason}")


def _overflow_notice(report: Report) -> Iterator[str]:
    """It comes first, so that it is itself among those shown."""
    levels = Counter(_LEVELS[finding.severity] for finding in report.findings)
    levels["warning"] += len(report.skipped)
    if max(levels.values()) <= _SHOWN_OF_A_LEVEL:
        return
    room = dict.fromkeys(_LEVELS.values(), _SHOWN_OF_A_LEVEL) | {"notice": _SHOWN_OF_A_LEVEL - 1}
    hidden = (
        f"{levels[level] - most:,} of {counted(levels[level], level)}"
        for level, most in room.items()
        if levels[level] > most
    )
    message = (
        f"GitHub shows {_SHOWN_OF_A_LEVEL} annotations of a kind for each step."
        f" Only in this step's log: {listed(hidden)}."
    )
    if report.skipped:
        message += f" The last warnings name what was skipped ({len(report.skipped):,})."
    yield _command("notice", {"title": "suitewise (more in the log)"}, message)


def _annotation(finding: Finding, base_folder: str) -> str:
    where = finding.range
    properties: dict[str, object] = {
        "title": f"suitewise ({finding.rule_id})",
        "file": relative_path(finding.path, base_folder),
        "line": where.line,
        "endLine": where.end_line,
    }
    if where.line == where.end_line:
        # The runner refuses columns on an annotation of several lines.
        properties |= {"col": where.column, "endColumn": where.end_column}
    # The job's log shows the message alone, so the place is repeated in it.
    lines = [f"{place(finding.path, where, base_folder)}: {finding.rule_id} {finding.message}"]
    lines += (
        f"{place(related.path, related.range, base_folder)}: {related.message}"
        for related in finding.related
    )
    return _command(_LEVELS[finding.severity], properties, "\n".join(lines))


def _command(level: str, properties: Mapping[str, object], message: str) -> str:
    joined = ",".join(
        f"{name}={str(value).translate(_PROPERTY_ESCAPES)}" for name, value in properties.items()
    )
    return f"::{level} {printable(joined)}::{printable(message.translate(_DATA_ESCAPES))}"
