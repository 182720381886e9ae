"""`suitewise check`: findings, in the format asked for."""

import argparse
import os
import sys
from collections.abc import Iterator, Sequence

from suitewise.errors import SuitewiseError
from suitewise.files.base import is_within
from suitewise.files.disk import Disk
from suitewise.files.roots import repository_root
from suitewise.findings import Report, Severity
from suitewise.kinds import may_be_checked
from suitewise.workspace import Workspace
from suitewise_hooks.output import print_blocks, print_json
from suitewise_hooks.streams import wants_colour
from suitewise_hooks.suite import Suite, add_jobs_argument, add_rule_arguments
from suitewise_reports.output.plain import counted, printable
from suitewise_reports.output.text import check_text, closing

_MOST_NAMED = 10


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths", metavar="PATH", nargs="*", help="files and folders (default: this folder)"
    )
    parser.add_argument(
        "--format",
        metavar="FORMAT",
        choices=("text", "json", "sarif", "github"),
        default="text",
        help="text (default), json, sarif, or github for annotations",
    )
    parser.add_argument(
        "--json", dest="format", action="store_const", const="json", help="same as --format json"
    )
    add_rule_arguments(parser)
    parser.add_argument(
        "--fail-on",
        metavar="SEVERITY",
        choices=[severity.value for severity in Severity],
        help="exit 1 from info, warning or error up (default: the config's failOn, or error)",
    )
    parser.add_argument(
        "--since", metavar="REF", help="only findings introduced since the merge base with REF"
    )
    parser.add_argument(
        "--fix", action="store_true", help="apply the safe fixes, then list what remains"
    )
    parser.add_argument(
        "--diff", action="store_true", help="show the safe fixes as a diff and change nothing"
    )
    add_jobs_argument(parser)


def run(args: argparse.Namespace) -> int:
    if args.diff and args.format != "text":
        raise SuitewiseError(f"--diff prints a diff, so it cannot go with --format {args.format}")
    suite = Suite(
        args.paths or ["."],
        args.jobs,
        args.select,
        args.preset,
        args.since,
        ignore=args.ignore,
        follow_tests=args.format == "json",
    )
    workspace = suite.workspace()
    report = suite.check(workspace)
    suite.require_something(report)
    notes = list(_not_checked_notes(suite.paths, workspace, report))
    if args.since is not None:
        notes.append(f"Only what is new since the merge base with {args.since} is counted.")
    if report.mended:
        notes.append(f"Mended or removed since then: {counted(len(report.mended), 'finding')}.")
    if args.diff:
        from suitewise_hooks.fix import print_diff

        notes += print_diff(suite, report)
        colour = wants_colour(sys.stderr)
        print_blocks(closing(report, suite.folder, colour, notes, count_fixes=False), sys.stderr)
        return _exit_code(report, workspace, args.fail_on)
    if args.fix:
        from suitewise_hooks.fix import write_fixes

        report, done = write_fixes(suite, report)
        notes.append(done)
    _print(report, workspace, args.format, notes)
    return _exit_code(report, workspace, args.fail_on)


def _not_checked_notes(paths: Sequence[str], workspace: Workspace, report: Report) -> Iterator[str]:
    """Says so when a path that was named added nothing, lest silence be taken for a clean file."""
    named_files = any(not os.path.isdir(given) for given in paths)
    seen = {workspace.files.real(file.path) for file in report.files} if named_files else set()
    unchecked = []
    for given in paths:
        path = os.path.abspath(given)
        if os.path.isdir(path):
            names = (path, workspace.files.real(path))
            if not any(is_within(file.path, name) for file in report.files for name in names):
                unchecked.append((given, "it holds no suite code"))
        elif workspace.files.real(path) not in seen:
            excluded = may_be_checked(path) and workspace.settings(path).excludes(path)
            unchecked.append((given, "it is excluded" if excluded else "it is not suite code"))
    for given, why in unchecked[:_MOST_NAMED]:
        yield f"Not checked: {given}: {why}."
    if unchecked[_MOST_NAMED:]:
        yield f"Not checked: {len(unchecked) - _MOST_NAMED:,} more of the paths that were named."


def _print(report: Report, workspace: Workspace, form: str, notes: list[str]) -> None:
    colour = wants_colour(sys.stdout)
    if form == "text":
        print_blocks(check_text(report, workspace.root, colour, notes))
        return
    if form == "github":
        from suitewise_reports.output.github import annotations

        top = _repository_top(workspace.root)
        sys.stdout.writelines(f"{line}\n" for line in annotations(report, top))
        print_blocks(closing(report, top, colour, notes))
        return
    if form == "sarif":
        from suitewise_reports.output.sarif import sarif_log

        checked = (file.path for file in report.files if file.checked)
        rules = list(workspace.rules_within(checked).values())
        print_json(sarif_log(report, _repository_top(workspace.root), rules))
    else:
        from suitewise_reports.output.json_report import report_document

        print_json(report_document(report, workspace.root))
    for note in notes:
        print(printable(note), file=sys.stderr)


def _repository_top(folder: str) -> str:
    """Code hosts take paths from the top, whichever folder a pipeline step runs in."""
    return repository_root(Disk(), folder) or folder


def _exit_code(report: Report, workspace: Workspace, fail_on: str | None) -> int:
    for file in report.files:
        if file.findings:
            threshold = Severity(fail_on) if fail_on else workspace.settings(file.path).fail_on
            if any(finding.severity.reaches(threshold) for finding in file.findings):
                return 1
    return 0
