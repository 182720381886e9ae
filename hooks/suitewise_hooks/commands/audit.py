"""`suitewise audit`: the 18-category review of a suite."""

import argparse
import sys
from datetime import datetime

from suitewise.files.atomic import replace_file
from suitewise_hooks.extras import require
from suitewise_hooks.output import print_blocks, print_json
from suitewise_hooks.progress import Progress
from suitewise_hooks.streams import wants_colour
from suitewise_hooks.suite import Suite, add_jobs_argument
from suitewise_reports.output.plain import printable
from suitewise_rules import RULES


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "path", metavar="PATH", nargs="?", default=".", help="the suite (default: this folder)"
    )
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
    from suitewise_reports.audit.markdown import audit_markdown
    from suitewise_reports.audit.reading import read_suite
    from suitewise_reports.audit.text import audit_text

    given = Suite([args.path], args.jobs)
    folder = given.folder
    with Progress("Checking") as progress:
        suite = read_suite(folder, RULES, [args.path], jobs=given.jobs, progress=progress)
    document = audit_document(suite, folder, datetime.now().astimezone())
    if args.html is not None:
        from suitewise_reports.audit.html_page import audit_page

        replace_file(args.html, audit_page(document).encode(errors="backslashreplace"))
    if args.format == "json":
        print_json(document)
    elif args.format == "markdown":
        print(audit_markdown(document))
    else:
        print_blocks(audit_text(document, wants_colour(sys.stdout)))
    if args.html is not None:
        sys.stdout.flush()
        print(f"Wrote {printable(args.html)}", file=sys.stderr)
    return 0
