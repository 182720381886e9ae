"""`suitewise suppressions`: every suppression with its reason and age."""

import argparse
import os
from datetime import UTC, datetime

from suitewise.document import Document
from suitewise.errors import SuitewiseError, Unreadable
from suitewise.git.blame import line_dates
from suitewise.git.repository import Repository
from suitewise.suppressions.applying import can_be_suppressed
from suitewise.suppressions.directives import may_hold_directives, read_directives
from suitewise.workspace import Workspace
from suitewise_hooks.console import print_page
from suitewise_hooks.output import print_json
from suitewise_hooks.suite import Suite, add_jobs_argument, add_path_argument
from suitewise_reports.output.suppression_list import (
    Suppression,
    SuppressionList,
    judged,
    suppressions_document,
    suppressions_page,
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_path_argument(parser, "the suite")
    parser.add_argument("--json", action="store_true", help="print the list as JSON")
    add_jobs_argument(parser)


def run(args: argparse.Namespace) -> int:
    suite = Suite([args.path], args.jobs)
    workspace = suite.workspace()
    report = suite.check(workspace)
    suite.require_something(report)
    repository = _repository(args.path)
    entries: list[Suppression] = []
    for file in report.files:
        document = _with_directives(workspace, file.path) if file.checked else None
        if document and (directives := read_directives(document)):
            known = list(filter(can_be_suppressed, workspace.rules_for(file.path)))
            lines = [directive.line for directive in directives]
            dates = line_dates(repository, file.path, lines) if repository else {}
            entries += judged(file, document, directives, known, dates)
    shallow = bool(repository and repository.is_shallow)
    found = SuppressionList(entries, report, datetime.now(UTC), bool(repository), shallow)
    if args.json:
        print_json(suppressions_document(found, suite.folder))
    else:
        print_page(suppressions_page(found, suite.folder))
    return 0


def _repository(path: str) -> Repository | None:
    """Without a git that works, the list only lacks its ages."""
    try:
        return Repository.find(os.path.abspath(path))
    except SuitewiseError:
        return None


def _with_directives(workspace: Workspace, path: str) -> Document | None:
    try:
        if may_hold_directives(workspace.files.data(path)):
            return workspace.document(path)
    except Unreadable:
        pass
    return None
