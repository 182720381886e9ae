"""`suitewise audit`: the 18-category review of a suite."""

import argparse
from datetime import datetime

from suitewise_hooks.console import print_page, tell, write_html
from suitewise_hooks.extras import require
from suitewise_hooks.output import print_json
from suitewise_hooks.progress import Progress
from suitewise_hooks.suite import Suite, add_jobs_argument, add_path_argument
from suitewise_rules import RULES


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_path_argument(parser, "the suite")
    formats = parser.add_mutually_exclusive_group()
    formats.add_argument(
        "--format", choices=("text", "markdown", "json"), default="text", help="(default: text)"
    )
    formats.add_argument(
        "--json", dest="format", action="store_const", const="json", help="same as --format json"
    )
    parser.add_argument("--html", metavar="FILE", help="also write a self-contained page")
    add_jobs_argument(parser)


def run(args: argparse.Namespace) -> int:
    require("audit")
    from suitewise_reports.audit.document import audit_document
    from suitewise_reports.audit.page import audit_page
    from suitewise_reports.audit.reading import read_suite
    from suitewise_reports.output.markdown import render_markdown

    given = Suite([args.path], args.jobs)
    folder = given.folder
    with Progress("Checking") as progress:
        suite = read_suite(folder, RULES, [args.path], jobs=given.jobs, progress=progress)
    document = audit_document(suite, folder, datetime.now().astimezone())
    page = audit_page(document)
    if args.html is not None:
        write_html(args.html, page)
    if args.format == "json":
        print_json(document)
    elif args.format == "markdown":
        print(render_markdown(page))
    else:
        print_page(page)
    if args.html is not None:
        tell(f"Wrote {args.html}")
    return 0
