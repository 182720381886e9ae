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
from suitewise_hooks import short_text
from suitewise_hooks.output import print_blocks, print_json
from suitewise_hooks.streams import is_terminal, wants_colour
from suitewise_hooks.suite import Suite, add_jobs_argument, add_rule_arguments
from suitewise_reports.output.plain import counted, printable
from suitewise_reports.output.text import by_severity, check_text, closing

_MOST_NAMED = 10
_TEXTS = {
    None: check_text,
    "text": check_text,
    "concise": short_text.concise,
    "summary": short_text.summary,
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths", metavar="PATH", nargs="*", help="files and folders (default: this folder)"
    )
    parser.add_argument(
        "--format",
        metavar="FORMAT",
        choices=("text", "concise", "summary", "json", "sarif", "github"),
        help="text (default), concise, summary, json, sarif, or github for annotations",
    )
    parser.add_argument(
        "--json", dest="format", action="store_const", const="json", help="same as --format json"
    )
    add_rule_arguments(parser)
    parser.add_argument(
        "--min-severity",
        metavar="SEVERITY",
        choices=[severity.value for severity in Severity],
        default=Severity.INFO,
        help="list and fix only from info (default), warning or error up",
    )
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
    parser.add_argument(
        "--unsafe-fixes",
        action="store_true",
        help="with --fix or --diff: also the offered fixes, which may change what a test does",
    )
    add_jobs_argument(parser)


def run(args: argparse.Namespace) -> int:
    if args.diff and args.format not in (None, "text"):
        raise SuitewiseError(f"--diff prints a diff, so it cannot go with --format {args.format}")
    if args.unsafe_fixes and not (args.fix or args.diff):
        raise SuitewiseError("--unsafe-fixes needs --fix, or --diff to see them first")
    least = Severity(args.min_severity)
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
        from suitewise_hooks.fix import Wanted, print_diff

        notes += print_diff(suite, report, Wanted(least, args.unsafe_fixes))
        notes += _hidden_notes(report, least)
        shown, colour = report.down_to(least), wants_colour(sys.stderr)
        print_blocks(closing(shown, suite.folder, colour, notes, count_fixes=False), sys.stderr)
        return _exit_code(report, workspace, args.fail_on)
    if args.fix:
        from suitewise_hooks.fix import Wanted, write_fixes

        report, done = write_fixes(suite, report, Wanted(least, args.unsafe_fixes))
        notes += done
    _print(report, least, workspace, args.format, [*notes, *_hidden_notes(report, least)])
    return _exit_code(report, workspace, args.fail_on)


def _hidden_notes(report: Report, least: Severity) -> Iterator[str]:
    """They still count towards the exit code, which would otherwise be a riddle."""
    if hidden := [each for each in report.findings if not each.severity.reaches(least)]:
        yield f"Hidden by --min-severity: {by_severity(hidden)}."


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


def _print(
    whole: Report, least: Severity, workspace: Workspace, form: str | None, notes: list[str]
) -> None:
    report, colour = whole.down_to(least), wants_colour(sys.stdout)
    if form is None and is_terminal(sys.stdout) and len(report.findings) > short_text.MOST_FRAMES:
        print_blocks(short_text.gravest_first(report, workspace.root, colour, notes))
        return
    if form in _TEXTS:
        print_blocks(_TEXTS[form](report, workspace.root, colour, notes))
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

        print_json(report_document(whole, workspace.root, least))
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
