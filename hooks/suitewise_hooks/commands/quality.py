"""`suitewise quality`: the rubric's arithmetic, writing and evidence.

Each action imports what it needs, so that `score` answers at once.
"""

import argparse
import sys
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from suitewise.errors import SuitewiseError
from suitewise.quality.formula import HIGHEST, LOWEST, Grades
from suitewise_hooks.output import print_blocks, print_json
from suitewise_hooks.progress import Progress
from suitewise_hooks.streams import is_terminal
from suitewise_reports.output.plain import printable

if TYPE_CHECKING:
    from suitewise.workspace import Workspace
    from suitewise_reports.quality.corpus import Corpus
    from suitewise_reports.quality.profile import Profile
    from suitewise_reports.quality.sheet import Sheet

_TEST = "a scenario file, or a Playwright test as FILE:LINE, FILE:TITLE or TITLE"
_TOP = 8


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", metavar="ACTION", required=True)

    def action(name: str, run: Callable[..., int | None], summary: str) -> argparse.ArgumentParser:
        added = actions.add_parser(name, help=summary, description=f"{summary.capitalize()}.")
        added.set_defaults(run=run)
        return added

    _add_grades(action("score", _score, "print the score for four values"))

    write = action("write", _write, "record four values and a note beside a test")
    write.add_argument("test", metavar="TEST", help=_TEST)
    _add_grades(write)
    write.add_argument("note", metavar="NOTE", help="one line: the behaviour; the deciding factor")
    write.add_argument("--override", metavar="REASON", help="why you overrule an earlier grading")

    similar = action(
        "similar", _similar, "rank a test's overlaps, or list the suite's near-duplicates"
    )
    similar.add_argument("test", metavar="TEST", nargs="?", help=_TEST)
    similar.add_argument(
        "--top", metavar="N", type=_count, help=f"at most N rows (default: {_TOP} with a TEST)"
    )

    report = action("report", _report, "list the recorded values")
    report.add_argument("folders", metavar="FOLDER", nargs="*", help="a path or a folder's name")
    report.add_argument(
        "--sort",
        metavar="COLUMN",
        choices=("scenario", "score", *Grades._fields),
        default="scenario",
        help="one of %(choices)s; numbers go from high to low",
    )
    report.add_argument("--json", action="store_true", help="print the list as JSON")

    evidence = action("evidence", _evidence, "fill in the worksheet for scoring a test")
    evidence.add_argument("test", metavar="TEST", help=_TEST)
    evidence.add_argument(
        "--paths", metavar="PATH", nargs="+", action="extend", help="the code that the test guards"
    )
    evidence.add_argument("--string", metavar="TEXT", help="trace this text's origin in git")

    compare = action("compare", _compare, "compare two gradings; exit 1 if they must be settled")
    compare.add_argument("first", metavar="I,C,K,D", type=_grading, help="one grading")
    compare.add_argument("second", metavar="I,C,K,D", type=_grading, help="the other")


def run(args: argparse.Namespace) -> int:
    return int(args.run(args) or 0)


def _score(args: argparse.Namespace) -> None:
    print(_grades(args).score)


def _write(args: argparse.Namespace) -> None:
    from suitewise.quality.writing import full_note
    from suitewise_reports.quality.recording import record

    grades = _grades(args)
    name = record(_workspace(), args.test, grades, full_note(args.note, args.override))
    print(f"{printable(name)}\t{grades.score}")


def _similar(args: argparse.Namespace) -> None:
    from suitewise_reports.quality.similar import duplicates_sheet, similar_sheet

    if args.test is None:
        _print_sheet(duplicates_sheet(_in_folders(()), args.top))
    else:
        _print_sheet(similar_sheet(*_among_peers(args.test), args.top or _TOP))


def _report(args: argparse.Namespace) -> None:
    from suitewise_reports.quality.listing import Listing

    listing = Listing(_in_folders(args.folders), args.sort)
    if args.json:
        print_json(listing.document())
    else:
        _print_sheet(listing.sheet())


def _evidence(args: argparse.Namespace) -> None:
    from datetime import UTC, datetime

    from suitewise_reports.quality.worksheet import worksheet

    print(worksheet(*_among_peers(args.test), args.paths or (), args.string, datetime.now(UTC)))


def _compare(args: argparse.Namespace) -> int:
    from suitewise_reports.quality.gradings import comparison_text, gaps

    found = gaps(args.first, args.second)
    print(comparison_text(found))
    return int(any(gap.must_be_settled for gap in found))


def _workspace() -> "Workspace":
    from suitewise_hooks.suite import Suite

    return Suite((), jobs=1).workspace()


def _in_folders(folders: Sequence[str]) -> "Corpus":
    from suitewise_reports.quality.corpus import in_folders

    with Progress("Reading") as progress:
        return in_folders(_workspace(), folders, progress)


def _among_peers(given: str) -> "tuple[Corpus, Profile]":
    from suitewise_reports.quality.corpus import locate, peers

    workspace = _workspace()
    located = locate(workspace, given)
    if located.test.steps_problem:
        raise SuitewiseError(f"{given}: {located.test.steps_problem}")
    with Progress("Reading") as progress:
        return peers(workspace, located, progress), located.test


def _print_sheet(sheet: "Sheet") -> None:
    """In a pipe, standard output holds the rows and nothing else."""
    if is_terminal(sys.stdout):
        from suitewise_hooks.console import terminal

        table = ["\n".join(terminal().table(sheet.table))] if sheet.rows else []
        print_blocks((*table, sheet.closing.text()))
    else:
        print(sheet.tsv(), flush=True)
        print(sheet.closing.text(), file=sys.stderr)


def _add_grades(parser: argparse.ArgumentParser) -> None:
    for name, letter in zip(Grades._fields, "ICKD", strict=True):
        parser.add_argument(name, metavar=letter, type=_level, help=f"{name}, from 1 to 5")


def _grades(args: argparse.Namespace) -> Grades:
    return Grades(*(getattr(args, name) for name in Grades._fields))


def _level(text: str) -> int:
    if text.strip() not in map(str, range(LOWEST, HIGHEST + 1)):
        raise argparse.ArgumentTypeError(f"'{text}' is not a whole number from 1 to 5")
    return int(text)


def _grading(text: str) -> Grades:
    levels = text.split(",")
    if len(levels) != len(Grades._fields):
        raise argparse.ArgumentTypeError(f"'{text}' is not four values, as in 4,3,4,4")
    return Grades(*map(_level, levels))


def _count(text: str) -> int:
    from suitewise_hooks.suite import whole_number

    return whole_number(1)(text)
