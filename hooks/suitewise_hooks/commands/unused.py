"""`suitewise unused`: page-object members, helpers and fixtures that no test reaches."""

import argparse
import os
from itertools import groupby

from suitewise.errors import SuitewiseError
from suitewise.triage.unused.search import Search, find_unused
from suitewise_hooks.console import print_page
from suitewise_hooks.output import print_json
from suitewise_hooks.progress import Progress
from suitewise_hooks.suite import Suite, add_path_argument
from suitewise_reports.output.blocks import Json, Page, Section, Table, left_out
from suitewise_reports.output.caveats import DISCLAIMER
from suitewise_reports.output.json_report import SCHEMA_VERSION, json_path, skipped_entries
from suitewise_reports.output.plain import counted, listed

_NOT_MEASURED = (
    "Uses from other repositories, from files that git ignores, and from files that are no scripts",
    "Constants, types, and the methods of plain objects",
)
_QUESTION = "Is each of these left over, or was a test that needed it lost or never written?"
_QUESTION_FOR_NONE = "Which helpers do only skipped tests still use?"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_path_argument(parser, "where to look")
    parser.add_argument("--json", action="store_true", help="print the list as JSON")


def run(args: argparse.Namespace) -> int:
    suite = Suite([args.path], jobs=1)
    with Progress("Reading") as progress:
        found = find_unused(suite.workspace().project, os.path.realpath(args.path), progress)
    if not found.files and not found.skipped:
        raise SuitewiseError(f"{args.path}: no Playwright suite code was found")
    document = _document(found, suite.folder)
    if args.json:
        print_json(document)
    else:
        print_page(_page(document, found.judged))
    return 0


def _document(found: Search, folder: str) -> Json:
    places = listed((f"{json_path(path, folder)}:{line}" for path, line in found.blind), 2)
    blind = [f"Members of classes: any of them may be the one that is picked by name at {places}"]
    return {
        "schemaVersion": SCHEMA_VERSION,
        "filesScanned": found.files,
        "unused": [
            each._replace(path=json_path(each.path, folder))._asdict() for each in found.unused
        ],
        "skipped": skipped_entries(found.skipped, folder),
        "notMeasured": [*blind * bool(places), *_NOT_MEASURED],
        "openQuestions": [_QUESTION if found.unused else _QUESTION_FOR_NONE],
        "disclaimer": DISCLAIMER,
    }


def _page(document: Json, judged: int) -> Page:
    unused = document["unused"]
    sections = [
        Section(path, [Table((), [(each["line"], each["kind"], each["name"]) for each in group])])
        for path, group in groupby(unused, lambda each: each["path"])
    ]
    headline = (
        f"No test reaches {len(unused):,} of the {judged:,} helpers, classes, members and fixtures"
        f" in {counted(document['filesScanned'], 'file')}."
    )
    if not unused:
        headline = f"Nothing was found to be unused in {counted(document['filesScanned'], 'file')}."
    sections += left_out([], document["skipped"])
    return Page(
        "Unused", "", headline, sections, document["notMeasured"], document["openQuestions"]
    )
