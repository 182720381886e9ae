"""`suitewise scan`: the testing scan of a whole repository."""

import argparse
import json
import os

from suitewise.errors import SuitewiseError
from suitewise.files.atomic import replace_file
from suitewise.workspace import Workspace
from suitewise_hooks.console import print_page, tell, write_html
from suitewise_hooks.extras import require
from suitewise_hooks.output import print_json
from suitewise_hooks.progress import Progress
from suitewise_hooks.suite import Suite, add_jobs_argument, add_path_argument
from suitewise_rules import RULES


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_path_argument(parser, "the repository")
    parser.add_argument("--json", action="store_true", help="print the Sokrates findings file")
    parser.add_argument("--output", metavar="FILE", help="also write the findings file")
    parser.add_argument("--html", metavar="FILE", help="also write a self-contained page")
    parser.add_argument(
        "--components-dir", metavar="FOLDER", help="take components from Sokrates' unzipped data"
    )
    parser.add_argument(
        "--refs-file", metavar="FILE", help="a list of load-bearing files, one path a line"
    )
    add_jobs_argument(parser)


def run(args: argparse.Namespace) -> int:
    require("scan")
    from suitewise_reports.scan.document import scan_document
    from suitewise_reports.scan.lists import read_component_lists, read_file_list
    from suitewise_reports.scan.page import scan_page
    from suitewise_reports.scan.playwright import RULE_SIGNALS
    from suitewise_reports.scan.survey import Survey

    root = os.path.realpath(args.path)
    suite = Suite([root if os.path.exists(args.path) else args.path], args.jobs)
    if not os.path.isdir(root):
        raise SuitewiseError(f"{args.path}: not a folder; scan reads a whole repository")
    components = (
        None if args.components_dir is None else read_component_lists(args.components_dir, root)
    )
    load_bearing = [] if args.refs_file is None else read_file_list(args.refs_file, root)
    workspace = Workspace(root, RULES, select=RULE_SIGNALS)
    report = suite.check(workspace)
    with Progress("Reading") as progress:
        survey = Survey(workspace, report, components, load_bearing, suite.jobs, progress)
    if not survey.inventory.paths and not survey.inventory.skipped:
        raise SuitewiseError(f"{args.path}: nothing to scan: the folder holds no files")
    if components and not any(
        p in survey.inventory.files for ps in components.values() for p in ps
    ):
        raise SuitewiseError(f"{args.components_dir}: its lists name no source file of {args.path}")

    output_folder = os.path.dirname(os.path.realpath(args.output)) if args.output else suite.folder
    document = scan_document(survey, workspace, output_folder)
    if args.output is not None:
        replace_file(args.output, f"{json.dumps(document, indent=2)}\n".encode())
    if args.html is not None:
        write_html(args.html, scan_page(document))
    if args.json:
        print_json(document)
    else:
        print_page(scan_page(document))
    for path in filter(None, (args.output, args.html)):
        tell(f"Wrote {path}")
    return 0
