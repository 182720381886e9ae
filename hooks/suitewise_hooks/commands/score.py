"""`suitewise score`: the hygiene scorecard."""

import argparse
import os

from suitewise.errors import SuitewiseError
from suitewise.files.disk import Disk
from suitewise.files.json_files import strings
from suitewise.files.manifests import Manifests
from suitewise.files.roots import folders_to_root
from suitewise.findings import Report
from suitewise_hooks.console import print_page, tell, write_html
from suitewise_hooks.extras import require
from suitewise_hooks.output import print_json
from suitewise_hooks.suite import (
    Suite,
    add_jobs_argument,
    add_path_argument,
    add_rule_arguments,
    whole_number,
)
from suitewise_reports.output.blocks import Page
from suitewise_reports.output.json_report import report_document
from suitewise_reports.output.plain import counted, relative_path
from suitewise_reports.output.score_page import score_page
from suitewise_reports.output.scorecard import Scorecard, scorecard


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_path_argument(parser, "the suite")
    parser.add_argument("--json", action="store_true", help="print the same JSON as check --json")
    parser.add_argument("--html", metavar="FILE", help="also write a self-contained page")
    parser.add_argument(
        "--min-score",
        metavar="N",
        type=whole_number(0, 100),
        help="exit 1 under this score (default: the config's minScore, or none)",
    )
    add_rule_arguments(parser)
    add_jobs_argument(parser)


def run(args: argparse.Namespace) -> int:
    if args.html is not None:
        require("html")
    suite = Suite(
        [args.path], args.jobs, args.select, args.preset, ignore=args.ignore, follow_tests=True
    )
    workspace = suite.workspace()
    report = suite.check(workspace)
    gap = _gap(report, suite)
    if not any(file.tests for file in report.files):
        raise SuitewiseError(f"{args.path}: no Playwright test to score{gap}")
    if not any(test.runs for test in report.tests):
        tests = counted(len(report.tests), "test")
        raise SuitewiseError(f"{args.path}: nothing to score: of {tests}, none runs{gap}")
    if args.html is not None:
        write_html(args.html, _page(report, suite))
    if args.json:
        print_json(report_document(report, suite.folder))
    else:
        print_page(_page(report, suite))
    if args.html is not None:
        tell(f"Wrote {args.html}")
    minimum = workspace.settings(args.path).min_score if args.min_score is None else args.min_score
    return 0 if minimum is None else _hold_to(minimum, scorecard(report), gap)


def _page(report: Report, suite: Suite) -> Page:
    return score_page(report, suite.folder, _subject(os.path.abspath(suite.paths[0])))


def _subject(path: str) -> str:
    """The project's name, and which part of it was scored. "tests" alone would say nothing."""
    disk = Disk()
    top = folders_to_root(disk, path)[-1]
    name = [*strings(Manifests(disk).read(top).get("name")), os.path.basename(top) or top][0]
    return name if top == path else f"{name}: {relative_path(path, top)}"


def _hold_to(minimum: int, card: Scorecard, gap: str) -> int:
    score = card.headline
    if score is not None and score < minimum:
        tell(f"The score, {score}, is under the minimum of {minimum}.")
        return 1
    if score is None or card.unread:
        state = "nothing was scored" if score is None else "the score is incomplete"
        raise SuitewiseError(f"the minimum of {minimum} cannot be judged: {state}{gap}")
    return 0


def _gap(report: Report, suite: Suite) -> str:
    """The end of a sentence that names the files that were skipped whole, if any were."""
    unread = [entry for entry in report.skipped if not entry.partly]
    if not unread:
        return ""
    first = f"{relative_path(unread[0].path, suite.folder)} was skipped ({unread[0].reason})"
    others = f", and {counted(len(unread) - 1, 'other file')}" if unread[1:] else ""
    return f"; {first}{others}"
