"""Findings for a long spec while one of its tests is being typed in, from that test alone.

A draft is only shown, and only until the typing pauses and the whole file is checked.
"""

from collections.abc import Callable, Iterable
from itertools import takewhile
from operator import eq
from typing import NamedTuple

from suitewise.findings import FileReport, Finding, Range
from suitewise.model.file import SuiteFile
from suitewise.model.tests import Test
from suitewise.syntax.nodes import Block, Statement
from suitewise_server.lsp.positions import lines_with_ends

# With fewer lines to leave out, the whole file is checked about as quickly.
_WORTH_LEAVING_OUT = 150


class _Lines(NamedTuple):
    """Those of a test that shares none with other code. Its body opens on `body`."""

    first: int
    body: int
    last: int


class Drafter:
    """Follows the edits to one buffer, starting from the `report` on all of its `text`."""

    def __init__(self, text: str, file: SuiteFile, report: FileReport) -> None:
        self._lines = lines_with_ends(text)
        self._tests = list(filter(None, map(_lines_of, file.tests)))
        self._report = report
        self._known_to_stand_alone: int | None = None

    def draft(self, text: str, check: Callable[[str], FileReport]) -> FileReport | None:
        """None unless all that changed lies in the body of a test that needs no other."""
        lines = lines_with_ends(text)
        index = self._edited_test(lines)
        if index is None or not self._stands_alone(index, check):
            return None
        end, added = self._tests[index].last, len(lines) - len(self._lines)

        def moved(line: int) -> int:
            return line + added if line >= end else line

        tests = [_Lines(*map(moved, each)) for each in self._tests]
        alone = check(_with_only(lines, tests, index))
        if not alone.checked:
            return None
        others = (each for each in self._report.findings if not _is_in(each, self._tests[index]))
        findings = [_moved(each, moved) for each in others]
        findings += (each for each in alone.findings if _is_in(each, tests[index]))
        findings.sort(key=lambda each: (each.range, each.rule_id))
        self._lines, self._tests = lines, tests
        self._report = self._report._replace(findings=tuple(findings))
        return self._report

    def _edited_test(self, lines: list[str]) -> int | None:
        old = self._lines
        if lines == old:
            return None
        above = _common(old, lines)
        last_changed = len(old) - _common(old[above:][::-1], lines[above:][::-1])
        around = (i for i, t in enumerate(self._tests) if t.body <= above and last_changed < t.last)
        return next(around, None)

    def _stands_alone(self, index: int, check: Callable[[str], FileReport]) -> bool:
        """Whether it had the same findings by itself as among the others, and that pays."""
        test = self._tests[index]
        if index != self._known_to_stand_alone:
            others = (each for each in self._tests if each is not test)
            if sum(each.last + 1 - each.first for each in others) < _WORTH_LEAVING_OUT:
                return False
            alone = check(_with_only(self._lines, self._tests, index))
            if _shown(alone.findings, test) != _shown(self._report.findings, test):
                return False
        self._known_to_stand_alone = index
        return True


def _lines_of(test: Test) -> _Lines | None:
    source, statement = test.file.source, test.call.parent
    if not (isinstance(statement, Statement) and isinstance(statement.parent, Block)):
        return None
    if test.function is None or test.function.body is None:
        return None
    first, last = source.line_of(statement.start), source.line_of(statement.end)
    before = source.data[source.line_span(first).start : statement.start]
    after = source.data[statement.end : source.line_span(last).end]
    if before.strip() or after.strip():
        return None
    return _Lines(first, source.line_of(test.function.body.start), last)


def _with_only(lines: list[str], tests: list[_Lines], index: int) -> str:
    """The other tests become empty lines. One with a directive for the whole file stays."""
    kept, edited = list(lines), tests[index]
    for first, _, last in tests:
        text = "".join(lines[first - 1 : last])
        is_apart = last < edited.first or first > edited.last
        if is_apart and "-disable-file" not in text:
            kept[first - 1 : last] = ["\r\n"] * (last + 1 - first)
    return "".join(kept)


def _common(one: list[str], other: list[str]) -> int:
    return sum(takewhile(bool, map(eq, one, other)))


def _is_in(finding: Finding, test: _Lines) -> bool:
    return test.first <= finding.range.line <= test.last


def _shown(findings: Iterable[Finding], test: _Lines) -> list[object]:
    return [(f.rule_id, f.severity, f.range, f.message) for f in findings if _is_in(f, test)]


def _moved(finding: Finding, moved: Callable[[int], int]) -> Finding:
    """Only what a diagnostic shows of it."""

    def place(old: Range) -> Range:
        return Range(moved(old.line), old.column, moved(old.end_line), old.end_column)

    related = tuple(
        each._replace(range=place(each.range)) if each.path == finding.path else each
        for each in finding.related
    )
    return finding._replace(range=place(finding.range), related=related)
