"""`suitewise tests`: a row for each test, or in a pipe, arguments for Playwright."""

import argparse
import os
import sys
from collections.abc import Callable

from suitewise.errors import SuitewiseError
from suitewise.findings import TestOutline
from suitewise.triage.risk import risk
from suitewise_hooks.console import print_page, tell
from suitewise_hooks.listed_tests import TestList, playwright_filters, tests_document, tests_page
from suitewise_hooks.output import print_json
from suitewise_hooks.streams import is_terminal
from suitewise_hooks.suite import Suite, add_jobs_argument, add_rule_arguments
from suitewise_reports.output.plain import relative_path

# The greatest comes first, and equals stay in the order of their paths.
_ORDERS: dict[str, Callable[[TestOutline], tuple[float, ...]]] = {
    "risk": risk,
    "sleep": lambda test: (test.runs, test.sleep_ms),
    "path": lambda _: (),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths", metavar="PATH", nargs="*", help="specs and folders (default: this folder)"
    )
    parser.add_argument(
        "--since", metavar="REF", help="only tests touched since the merge base with REF"
    )
    parser.add_argument(
        "--sort", choices=_ORDERS, default="risk", help="what comes first (default: risk)"
    )
    parser.add_argument("--json", action="store_true", help="print the list as JSON")
    add_rule_arguments(parser)
    add_jobs_argument(parser)


def run(args: argparse.Namespace) -> int:
    paths = args.paths or ["."]
    suite = Suite(paths, args.jobs, args.select, args.preset, ignore=args.ignore, follow_tests=True)
    if args.since is not None:
        # Git knows files by their real paths.
        suite.paths = list(map(os.path.realpath, paths))
    workspace = suite.workspace()
    report = suite.check(workspace)
    gaps = [f"{relative_path(path, suite.folder)}: {why}" for path, why, _ in report.skipped]
    if not report.tests:
        cause = f"; {gaps[0]}" if gaps else ""
        raise SuitewiseError(f"{', '.join(paths)}: no Playwright test was found{cause}")
    tests = list(report.tests)
    if args.since is not None:
        from suitewise.baseline.touched import touched_since

        tests = touched_since(args.since, tests, workspace, args.jobs)
    found = TestList(sorted(tests, key=_ORDERS[args.sort], reverse=True), report, args.since)
    if args.json:
        print_json(tests_document(found, suite.folder))
    elif is_terminal(sys.stdout):
        print_page(tests_page(found, suite.folder))
    else:
        sys.stdout.writelines(f"{each}\n" for each in playwright_filters(found, workspace))
        for gap in gaps:
            tell(f"Skipped {gap}")
        if not tests:
            tell(found.headline)
    return 0
