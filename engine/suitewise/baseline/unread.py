"""Tells which findings were there before a change, but in code that could not then be read."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from suitewise.baseline.checked import CheckedFiles
from suitewise.document import Document
from suitewise.errors import Unreadable
from suitewise.files.base import MAX_FILE_BYTES, Files
from suitewise.findings import FileReport, Finding
from suitewise.model.file import SuiteFile
from suitewise.source import Source

_MOST_BYTES = 10 * MAX_FILE_BYTES


def uncovered(
    findings: Sequence[Finding], now: CheckedFiles, origin: str, before: CheckedFiles
) -> list[Finding]:
    """Those of one file's findings that only came into view. `origin` is its name `before`.

    What is still unread hid as much on one side as on the other, so it excuses nothing.
    """
    path = findings[0].path
    rule_ids = {found.rule_id for found in findings}
    (was,), (report,) = before.reports_for(rule_ids, [origin]), now.reports([path])
    if not was.skipped:
        return []
    lines = _lines(now.workspace.files.text(path))
    old = before.workspace.document(origin) if was.checked else None
    unread = _unread_lines(old)
    syntax = _without_numbers(old.partial_reason or "") if old and unread else None
    if any(not (syntax and syntax in reason) for reason in _reasons(was) - _reasons(report)):
        # It was too large, say, or its tests were not recognised.
        added = Counter(lines) - Counter(_lines(_whole_text(before.workspace.files, origin)))
        return [found for found in findings if lines[found.range.line - 1] not in added]
    new = now.workspace.document(path)
    opened = unread - _unread_lines(new)
    tests = _unread_tests(old) - _unread_tests(new)
    whole = [found for found in findings if found.identity.whole_scope]
    return [
        *(found for found in whole if found.identity.scope in tests),
        *_on_lines(findings, lines, opened),
    ]


def _on_lines(
    findings: Sequence[Finding], lines: Sequence[str], opened: Counter[str]
) -> Iterator[Finding]:
    """Each line that has become readable accounts for one line of today, not for its copies."""
    taken: dict[tuple[str, str], set[int]] = defaultdict(set)
    for found in findings:
        text = lines[found.range.line - 1]
        numbers = taken[found.rule_id, text]
        if found.range.line in numbers or len(numbers) < opened[text]:
            numbers.add(found.range.line)
            yield found


def _whole_text(files: Files, path: str) -> str:
    try:
        return Source(files.read(path, _MOST_BYTES)).text
    except Unreadable:
        return ""


def _lines(text: str) -> list[str]:
    return [line.strip() for line in text.split("\n")]


def _unread_lines(document: Document | None) -> Counter[str]:
    if document is None or not document.partial_reason:
        return Counter()
    source = document.source
    numbers = range(1, len(source.line_starts) + 1)
    unread = (number for number in numbers if not document.is_understood(source.line_span(number)))
    return Counter(source.line(number).strip() for number in unread)


def _unread_tests(document: Document | None) -> set[str]:
    tests = document.tests if isinstance(document, SuiteFile) else []
    return {test.full_title for test in tests if not test.file.is_understood(test.call)}


def _reasons(report: FileReport) -> set[str]:
    return {_without_numbers(entry.reason) for entry in report.skipped}


def _without_numbers(reason: str) -> str:
    """A reason may name a line, which moves."""
    return re.sub(r"\d+", "", reason)
