"""`suitewise preflight`: the checklist and categories 1 to 10 for a new test."""

import argparse

from suitewise_hooks.console import print_page
from suitewise_hooks.extras import require
from suitewise_hooks.output import print_json
from suitewise_hooks.suite import Suite
from suitewise_rules import RULES


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", metavar="FILE", nargs="+", help="a spec or a feature file")
    parser.add_argument("--json", action="store_true", help="print JSON")


def run(args: argparse.Namespace) -> int:
    require("audit")
    from suitewise_reports.audit.page import preflight_page
    from suitewise_reports.audit.preflight import preflight_document
    from suitewise_reports.audit.reading import read_suite

    folder = Suite(args.paths, jobs=1).folder
    document = preflight_document(read_suite(folder, RULES, args.paths), folder)
    if args.json:
        print_json(document)
    else:
        print_page(preflight_page(document))
    return 0
