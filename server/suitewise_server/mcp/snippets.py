"""Checks code that is saved nowhere, as if it were a file in the first root."""

import os
import re

from suitewise.errors import SuitewiseError
from suitewise.files.base import MAX_FILE_BYTES, TOO_LARGE
from suitewise.files.overlay import Overlay, encodable
from suitewise.findings import FileReport, Finding, Skipped
from suitewise.syntax.suffixes import is_script
from suitewise_server.mcp.fragments import Completed, completed, error_count
from suitewise_server.mcp.roots import Roots
from suitewise_server.unsaved import without_place_findings

_FENCED = re.compile(r"(\s*)```\w*[ \t]*(\r?\n.*\n)[ \t]*```\s*", re.DOTALL)
_ELISION = re.compile(r"^([ \t]*)(?:\.\.\.|…)(?=[ \t]*\r?$)", re.MULTILINE)
_NOT_OURS = "not checked: it is not Playwright code, or the config excludes it"


def check_snippet(roots: Roots, code: str, given_path: str | None) -> FileReport:
    """Raises `SuitewiseError` for code that cannot be read at all."""
    code = encodable(code).removeprefix("\ufeff")
    if fenced := _FENCED.fullmatch(code):
        code = fenced[1] + fenced[2]
    if not code.strip():
        raise SuitewiseError("the snippet is empty")
    if len(code.encode()) > MAX_FILE_BYTES:
        raise SuitewiseError(f"the snippet is {TOO_LARGE}")
    path = roots.admit(given_path) if given_path else None
    if path and not is_script(path):
        report = _check(roots, path, Completed(code))
    else:
        # What was left out is read as a call to an unknown function: it may have asserted.
        code = _ELISION.sub(r"\1unknown();", code)
        path = path or os.path.join(roots.base, _name_for(code))
        report = _check(roots, path, as_written := completed(code, path, stand_in=False))
        # Its fixtures file is not there to follow, and an unknown `test` would hide everything.
        if not report.tests and (other := completed(code, path, stand_in=True)) != as_written:
            retried = _check(roots, path, other)
            report = retried if retried.tests or not given_path else report
    if not report.checked and not report.skipped:
        return report._replace(skipped=(Skipped(path, _NOT_OURS),))
    # With no place, no local import can lead anywhere.
    return report if given_path else without_place_findings(report)._replace(gaps=())


def _name_for(code: str) -> str:
    if re.search(r"\bdefineConfig\s*[(<]|:\s*PlaywrightTestConfig\b", code):
        return "playwright.config.ts"
    names = "snippet.spec.ts", "snippet.spec.tsx"
    return min(names, key=lambda name: error_count(code, name)) if "<" in code else names[0]


def _check(roots: Roots, path: str, snippet: Completed) -> FileReport:
    files = Overlay(roots)
    files.set(path, snippet.text)
    report = roots.workspace(path, files).check_file(path)
    findings = tuple(_unshifted(finding, snippet.shift) for finding in report.findings)
    return report._replace(findings=findings)


def _unshifted(finding: Finding, shift: int) -> Finding:
    where = finding.range
    if where.line == 1:
        where = where._replace(column=max(1, where.column - shift))
    if where.end_line == 1:
        where = where._replace(end_column=max(1, where.end_column - shift))
    return finding._replace(range=where)
