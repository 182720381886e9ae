"""`check --fix` and `check --diff`."""

import codecs
import sys
from collections.abc import Callable, Iterator
from functools import partial

from suitewise.errors import SuitewiseError
from suitewise.files.atomic import replace_file
from suitewise.files.base import Files
from suitewise.files.disk import Disk
from suitewise.files.overlay import Overlay
from suitewise.findings import FileReport, Report
from suitewise.fixing import Fixed, fixed
from suitewise.masking import masked
from suitewise.source import Source
from suitewise.workspace import StrPath, Workspace
from suitewise_hooks.progress import Progress
from suitewise_hooks.streams import wants_colour
from suitewise_hooks.suite import Suite
from suitewise_reports.diffs import diff_lines
from suitewise_reports.plain import counted, relative_path
from suitewise_rules import RULES

_MOST_ROUNDS = 10


class _Listed(Workspace):
    """Offers the fixes of the listed findings only, so that `--since` leaves old code alone."""

    def __init__(self, suite: Suite, listed: FileReport, files: Files) -> None:
        super().__init__(suite.folder, RULES, files=files, select=suite.select, preset=suite.preset)
        self._listed = frozenset(listed.findings)

    def check_file(self, path: StrPath) -> FileReport:
        report = super().check_file(path)
        return report._replace(findings=tuple(filter(self._listed.__contains__, report.findings)))


def make_repairs(suite: Suite, report: Report) -> tuple[Report, str]:
    """Writes the safe fixes. Returns what remains, and a sentence on what was done."""
    count, changed = 0, set()
    for _ in range(_MOST_ROUNDS):
        before = count
        failures = []
        for path, repair in _repairs(suite, report):
            try:
                _write(path, repair)
            except SuitewiseError as failure:
                failures.append(failure)
            else:
                count += repair.count
                changed.add(path)
        if failures:
            rest = f"; nor can {counted(len(failures) - 1, 'other file')}" if failures[1:] else ""
            raise SuitewiseError(f"{failures[0]}{rest} (fixed {_extent(count, len(changed))})")
        if count == before:
            break
        report = suite.check(suite.workspace())
    return report, f"Fixed {_extent(count, len(changed))}." if count else "Nothing was fixed."


def show_repairs(suite: Suite, report: Report) -> str:
    """Prints the diff. Returns a sentence on what it holds."""
    colour = wants_colour(sys.stdout)
    repairs = list(_repairs(suite, report))
    for path, repair in repairs:
        before, after = (_shown(suite, path, data) for data in (repair.before, repair.after))
        lines = diff_lines(relative_path(path, suite.folder), before, after, colour)
        sys.stdout.writelines(f"{line}\n" for line in lines)
    sys.stdout.flush()
    if not repairs:
        return "There is nothing for --fix to change."
    extent = _extent(sum(repair.count for _, repair in repairs), len(repairs))
    return f"The diff would fix {extent}. No file was changed."


def _repairs(suite: Suite, report: Report) -> Iterator[tuple[str, Fixed]]:
    disk = Disk()
    files = [file for file in report.files if any(f.fix and f.fix.safe for f in file.findings)]
    with Progress("Fixing") as progress:
        for done, file in enumerate(files):
            progress(done, len(files))
            factory: Callable[[Files], Workspace] = suite.workspace
            if suite.since is not None:
                factory = partial(_Listed, suite, file)
            repair = fixed(factory, disk, file.path)
            if repair.after != repair.before:
                yield file.path, repair


def _write(path: str, repair: Fixed) -> None:
    if Disk().read(path) != repair.before:
        raise SuitewiseError(f"{path}: cannot be written: it changed while it was being fixed")
    replace_file(path, repair.after)


def _shown(suite: Suite, path: str, data: bytes) -> str:
    files = Overlay(Disk())
    files.set_bytes(path, data)
    document = suite.workspace(files).document(path)
    source = Source(data)
    mark = "\ufeff" if source.mark == codecs.BOM_UTF8 else ""
    return mark + (masked(document) if document else source).data.decode()


def _extent(findings: int, files: int) -> str:
    return f"{counted(findings, 'finding')} in {counted(files, 'file')}"
