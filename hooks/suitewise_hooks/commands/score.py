"""`suitewise score`: the hygiene scorecard."""

import argparse
import sys
from collections.abc import Iterator

from suitewise.errors import SuitewiseError
from suitewise.files.atomic import replace_file
from suitewise.findings import Report
from suitewise_hooks.extras import require
from suitewise_hooks.output import print_blocks, print_json
from suitewise_hooks.streams import wants_colour
from suitewise_hooks.suite import Suite, add_jobs_argument, add_rule_arguments, whole_number
from suitewise_reports.output.json_report import report_document
from suitewise_reports.output.plain import counted, printable, relative_path
from suitewise_reports.output.scorecard import Scorecard, scorecard
from suitewise_reports.output.text import caveats, exceptions


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "path", metavar="PATH", nargs="?", default=".", help="the suite (default: this folder)"
    )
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
    suite = Suite([args.path], args.jobs, args.select, args.preset)
    workspace = suite.workspace()
    report = suite.check(workspace)
    if not any(file.tests for file in report.files):
        raise SuitewiseError(f"{args.path}: no Playwright test to score{_gap(report, suite)}")
    card = scorecard(report)
    if args.html is not None:
        from suitewise_reports.output.score_page import score_page

        page = score_page(report_document(report, suite.folder), report)
        replace_file(args.html, page.encode(errors="backslashreplace"))
    if args.json:
        print_json(report_document(report, suite.folder))
    else:
        print_blocks(_text(card, report, suite.folder))
    if args.html is not None:
        _tell(f"Wrote {printable(args.html)}")
    minimum = workspace.settings(args.path).min_score if args.min_score is None else args.min_score
    return 0 if minimum is None else _hold_to(minimum, card, _gap(report, suite))


def _text(card: Scorecard, report: Report, base_folder: str) -> Iterator[str]:
    from suitewise_hooks.console import is_ascii_only, rendered
    from suitewise_reports.output.score_view import score_view

    colour = wants_colour(sys.stdout)
    yield from map(rendered, score_view(card, report, is_ascii_only()))
    yield from exceptions(report, base_folder, colour)
    yield from caveats(report, base_folder, colour)


def _hold_to(minimum: int, card: Scorecard, gap: str) -> int:
    score = card.headline
    if score is not None and score < minimum:
        _tell(f"The score, {score}, is under the minimum of {minimum}.")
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


def _tell(line: str) -> None:
    sys.stdout.flush()
    print(line, file=sys.stderr)
