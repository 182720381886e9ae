"""`check --fix` and `check --diff`."""

import codecs
import sys
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from suitewise.errors import SuitewiseError, Unreadable
from suitewise.files.atomic import replace_file
from suitewise.files.base import Files
from suitewise.files.disk import Disk
from suitewise.files.overlay import Overlay
from suitewise.findings import FileReport, Finding, Report, Severity
from suitewise.fixing import Fixed, fixed_once
from suitewise.source import Source
from suitewise.workspace import Workspace
from suitewise_hooks.progress import Progress
from suitewise_hooks.streams import pipe_exact_text, wants_colour
from suitewise_hooks.suite import Suite
from suitewise_reports.output.diffs import diff_lines, is_exact
from suitewise_reports.output.plain import counted, relative_path

_MOST_ROUNDS = 20
_CAUTION = "An offered fix may change what a test does: read the changes, and run the tests."


class Wanted(NamedTuple):
    """Which fixes to make: of findings from `least` up, and with `unsafe` the offered ones too."""

    least: Severity
    unsafe: bool

    def includes(self, finding: Finding) -> bool:
        fix = finding.fix
        return bool(fix and (fix.safe or self.unsafe)) and finding.severity.reaches(self.least)


def write_fixes(suite: Suite, report: Report, wanted: Wanted) -> tuple[Report, list[str]]:
    """Returns what remains, and sentences on what was done."""
    count, changed = 0, set()
    for _ in range(_MOST_ROUNDS):
        before = count
        failures = []
        for path, fix in _fixed_files(suite, report, wanted).items():
            try:
                _write(path, fix)
            except SuitewiseError as failure:
                failures.append(failure)
            else:
                count += fix.count
                changed.add(path)
        if failures:
            rest = f"; nor can {counted(len(failures) - 1, 'other file')}" if failures[1:] else ""
            raise SuitewiseError(f"{failures[0]}{rest} (fixed {_tally(count, len(changed))})")
        if count == before:
            break
        report = suite.check(suite.workspace())
    if not count:
        return report, ["Nothing was fixed."]
    return report, [f"Fixed {_tally(count, len(changed))}.", *[_CAUTION] * wanted.unsafe]


def print_diff(suite: Suite, report: Report, wanted: Wanted) -> list[str]:
    """Prints the diff. Returns sentences on what it holds."""
    pipe_exact_text()
    colour = wants_colour(sys.stdout)
    fixes = _fixed_files(suite, report, wanted)
    if not fixes:
        return ["There is nothing for --fix to change."]
    before_fixes, after_fixes = suite.workspace(), suite.workspace(_overlay(fixes))
    inexact = []
    for path, fix in sorted(fixes.items()):
        name = relative_path(path, suite.folder)
        before, after = (
            _masked_text(before_fixes, path, fix.before),
            _masked_text(after_fixes, path, fix.after),
        )
        sys.stdout.writelines(f"{line}\n" for line in diff_lines(name, before, after, colour))
        if not is_exact((before, after), (fix.before, fix.after)):
            why = _why_inexact(Source(fix.before))
            inexact.append(f"The diff of {name} cannot be applied, as {why}. Use --fix.")
    sys.stdout.flush()
    extent = _tally(sum(fix.count for fix in fixes.values()), len(fixes))
    return [f"The diff would fix {extent}. No file was changed.", *inexact]


def _fixed_files(suite: Suite, report: Report, wanted: Wanted) -> dict[str, Fixed]:
    """Made in memory, in rounds over all files, since one fix can bring the next to light."""
    new = None if suite.since is None else frozenset(report.findings)

    def fixable(report: Report) -> list[FileReport]:
        """Each file with only the findings that are to be fixed."""
        return [
            file._replace(findings=findings)
            for file in report.files
            if (findings := tuple(filter(is_wanted, file.findings)))
        ]

    def is_wanted(finding: Finding) -> bool:
        return wanted.includes(finding) and (new is None or finding in new)

    # Read once and checked again, lest a save in the meantime shift the places of the fixes.
    pending = [file.path for file in fixable(report)]
    fixes = {path: _unfixed(path) for path in pending}
    for _ in range(_MOST_ROUNDS):
        if not pending:
            break
        files = _overlay(fixes)
        found = fixable(suite.recheck(pending, files))
        pending = []
        for path, step in _round(suite, found, files):
            pending.append(path)
            fixes[path] = Fixed(fixes[path].before, step.after, fixes[path].count + step.count)
    return {path: fix for path, fix in fixes.items() if fix.after != fix.before}


def _unfixed(path: str) -> Fixed:
    try:
        data = Disk().read(path)
    except Unreadable as error:
        raise SuitewiseError(f"{path}: {error}") from None
    return Fixed(data, data, 0)


def _round(suite: Suite, fixable: list[FileReport], files: Files) -> Iterator[tuple[str, Fixed]]:
    with Progress("Fixing") as progress:
        for done, file in enumerate(fixable):
            progress(done, len(fixable))
            fixes = (found.fix for found in file.findings if found.fix)
            step = fixed_once(suite.workspace, files, file.path, fixes)
            if step.after != step.before:
                yield file.path, step


def _overlay(fixes: Mapping[str, Fixed]) -> Files:
    files = Overlay(Disk())
    for path, fix in fixes.items():
        files.set_bytes(path, fix.after)
    return files


def _write(path: str, fix: Fixed) -> None:
    if Disk().read(path) != fix.before:
        raise SuitewiseError(f"{path}: cannot be written: it changed while it was being fixed")
    replace_file(path, fix.after)


def _masked_text(workspace: Workspace, path: str, data: bytes) -> str:
    document = workspace.document(path)
    source = Source(data)
    mark = "\ufeff" if source.mark == codecs.BOM_UTF8 else ""
    text = mark + (document.masked_source if document else source).data.decode()
    workspace.release(path)
    return text


def _why_inexact(source: Source) -> str:
    if source.encoding != "utf-8":
        return "the file is not saved as UTF-8"
    if not source.raw.endswith(source.data):
        return "the file has lines that end in a lone CR"
    return "it masks a password or spells out a control character"


def _tally(findings: int, files: int) -> str:
    return f"{counted(findings, 'finding')} in {counted(files, 'file')}"
