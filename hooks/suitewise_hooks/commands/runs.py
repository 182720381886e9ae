"""`suitewise runs`: counts Playwright's reports, and lists the tests by how often they flaked."""

import argparse
import os
from collections import Counter
from collections.abc import Iterator, Sequence

from suitewise.baseline.earlier_tests import EarlierTests
from suitewise.errors import SuitewiseError, Unreadable
from suitewise.files.base import is_within
from suitewise.files.disk import cause_of
from suitewise.findings import Skipped
from suitewise.runs.counted import Runs
from suitewise.runs.counting import Counting
from suitewise.runs.junit_reports import JUNIT
from suitewise.runs.report_files import NoReport, read_report, report_paths
from suitewise.runs.run_results import counted_tests
from suitewise.runs.store import RUNS, path_of
from suitewise.workspace import Workspace
from suitewise_hooks.console import print_page, tell
from suitewise_hooks.output import print_json
from suitewise_hooks.progress import Progress
from suitewise_hooks.suite import Suite
from suitewise_reports.output.run_list import RunList, by_flakes, runs_document, runs_page


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "reports",
        metavar="REPORT",
        nargs="*",
        help="a JSON or JUnit report of Playwright's, or a folder of them",
    )
    parser.add_argument("--json", action="store_true", help="print the list as JSON")
    parser.add_argument(
        "--clear", action="store_true", help="forget the reports that were read before"
    )


def run(args: argparse.Namespace) -> int:
    suite = Suite([], jobs=1)
    workspace = suite.workspace()
    folders = _config_folders(workspace)
    tally: Counter[str] = Counter()
    skipped: list[Skipped] = []
    written: list[str] = []
    if args.reports:
        with EarlierTests(workspace) as history:
            counting = Counting(workspace.project, _scripts(workspace), history, args.clear)
            skipped = list(_count(counting, args.reports))
        for each in skipped:
            tell(f"suitewise: {each.path}: {each.reason}")
        # What is stored must not give way to reports that could not all be read.
        if skipped and (args.clear or not counting.tally):
            return 2
        tally, written = counting.tally, counting.save()
    if args.clear:
        _clear([folder for folder in folders if folder not in written])
    # A new workspace, since the old one remembers the evidence as it was.
    found = _listed(suite.workspace(), sorted({*folders, *written}), tally, skipped)
    if args.json:
        print_json(runs_document(found, suite.folder))
    elif found.reports:
        print_page(runs_page(found, suite.folder))
    else:
        print("No reports are counted. Name some, as in `suitewise runs results.json`.")
    return 2 if skipped else 0


def _count(counting: Counting, given: Sequence[str]) -> Iterator[Skipped]:
    """Yields what could not be read. JSON comes first, as it says more than its run's JUnit."""
    paths = sorted(report_paths(given), key=lambda each: each[0].lower().endswith(".xml"))
    passed_over = []
    with Progress("Reading") as progress:
        for done, (path, is_named) in enumerate(paths):
            progress(done, len(paths))
            try:
                counting.add(read_report(path), path)
            except Unreadable as error:
                if is_named or not isinstance(error, NoReport):
                    yield Skipped(path, str(error))
                else:
                    passed_over.append(Skipped(path, str(error)))
    if len(passed_over) == len(paths):
        yield passed_over[0]
    elif passed_over:
        counting.tally["other"] = len(passed_over)


def _listed(
    workspace: Workspace, folders: Sequence[str], tally: Counter[str], skipped: list[Skipped]
) -> RunList:
    project = workspace.project
    stored = {folder: project.store.read_for_update(folder, RUNS, Runs()) for folder in folders}
    reports = {each.digest: each for runs in stored.values() for each in runs.reports}.values()
    with_retries = {each.run for each in reports if each.kind != JUNIT}
    tests = (counted_tests(project, *each, _scripts(workspace)) for each in stored.items())
    return RunList(
        by_flakes(each for found in tests for each in found),
        sum(each.is_new for each in reports),
        sum(each.is_new and each.run not in with_retries for each in reports),
        tally,
        [each._replace(path=os.path.abspath(each.path)) for each in skipped],
    )


def _config_folders(workspace: Workspace) -> list[str]:
    """Of the configs in the working directory and below; with none, those that govern it."""
    project, root = workspace.project, workspace.root
    here = os.path.join(root, "any.spec.ts")
    configs = project.membership.configs.in_repository(here)
    below = [os.path.dirname(config) for config in configs if is_within(config, root)]
    folders = list(dict.fromkeys(below)) or project.config_folders(here, anywhere=True)[:1]
    if not folders:
        raise SuitewiseError("no Playwright config was found here; the counts are kept beside it")
    return folders


def _scripts(workspace: Workspace) -> list[str]:
    return workspace.project.membership.configs.listing(os.path.join(workspace.root, "any.spec.ts"))


def _clear(folders: Sequence[str]) -> None:
    for path in (path_of(folder, RUNS) for folder in folders):
        try:
            os.unlink(path)
        except FileNotFoundError:
            pass
        except OSError as error:
            raise SuitewiseError(f"{path}: cannot be removed: {cause_of(error)}") from None
