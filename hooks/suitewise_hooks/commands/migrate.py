"""`suitewise migrate FILE`: from eslint-plugin-playwright's config and comments to ours."""

import argparse
import sys

from suitewise.errors import SuitewiseError, Unreadable
from suitewise.files.atomic import replace_file
from suitewise.files.disk import Disk
from suitewise.source import Source
from suitewise_hooks.migrating.eslint_config import read_eslint_config
from suitewise_hooks.migrating.output import migration_text
from suitewise_hooks.migrating.plan import Plan
from suitewise_hooks.output import print_blocks
from suitewise_hooks.suite import Suite, add_jobs_argument


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", metavar="FILE", help="the output of `eslint --print-config A_SPEC`, or - for a pipe"
    )
    parser.add_argument(
        "--write", action="store_true", help="write the config, and rewrite the comments"
    )
    parser.add_argument(
        "--drop-comments",
        action="store_true",
        help="also remove the comments that give no reason or have no rule here",
    )
    add_jobs_argument(parser)


def run(args: argparse.Namespace) -> int:
    suite = Suite(["."], args.jobs)
    name = "standard input" if args.file == "-" else args.file
    try:
        data = sys.stdin.buffer.read() if args.file == "-" else Disk().read(args.file)
        text = Source(data).data.decode()
    except Unreadable as error:
        raise SuitewiseError(f"{name}: {error}") from None
    plan = Plan(suite, read_eslint_config(text, name), args.drop_comments)
    # The config comes first, so that a failure leaves no directive for a rule that is unknown.
    for path, content in plan.writes.items() if args.write else ():
        replace_file(path, content)
    print_blocks(migration_text(plan, suite.folder, args.write))
    return 0
