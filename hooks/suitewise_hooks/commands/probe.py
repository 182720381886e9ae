"""`suitewise probe`: runs tests under stress. No other command runs the user's code."""

import argparse
import os
import signal
import sys
from collections.abc import Callable, Collection, Sequence
from contextlib import AbstractContextManager
from time import monotonic

from suitewise.errors import SuitewiseError
from suitewise.findings import Report
from suitewise.model.tests import Test
from suitewise.workspace import Workspace
from suitewise_hooks.main import INTERRUPTED
from suitewise_hooks.output import print_blocks, print_json
from suitewise_hooks.progress import Progress
from suitewise_hooks.streams import wants_colour
from suitewise_hooks.suite import whole_number
from suitewise_probe.arguments import PlaywrightArguments
from suitewise_probe.findings import RULE_OF, findings_about, write_fixes
from suitewise_probe.playwright import Playwright
from suitewise_probe.results import NotProbed
from suitewise_probe.selection import changed_since, config_of, named_tests
from suitewise_probe.session import Session
from suitewise_probe.suite_files import SuiteFiles
from suitewise_reports.output.frames import frame
from suitewise_reports.output.json_report import json_path, report_document
from suitewise_reports.output.plain import counted, printable, relative_path, well_formed
from suitewise_reports.output.text import exceptions, section
from suitewise_rules import RULES

_CAVEAT = "A test with no finding may still race, or check too little, in an untried way."
_NO_CONFIG = "no playwright.config file runs it; name its config, as in `-- --config FILE`"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s [TEST ...] [options] [-- PLAYWRIGHT ARGS]"
    parser.set_defaults(handed_on=())
    parser.add_argument(
        "tests", metavar="TEST", nargs="*", help="a folder, a file or FILE:LINE (default: all here)"
    )
    parser.add_argument(
        "--since",
        metavar="REF",
        help="only tests touched since the merge base with REF",
    )
    parser.add_argument(
        "--only", metavar="PROBE,...", type=_probes, help="some of slow, skip and sleeps"
    )
    parser.add_argument(
        "--fix", action="store_true", help="replace each sleep for which that was proven"
    )
    parser.add_argument(
        "--budget",
        metavar="SECONDS",
        type=whole_number(1),
        help="stop after this long, having taken the riskiest tests first",
    )
    parser.add_argument("--json", action="store_true", help="print JSON")


def run(args: argparse.Namespace) -> int:
    only = args.only or list(RULE_OF)
    if args.fix and "sleeps" not in only:
        raise SuitewiseError("--fix replaces sleeps, so --only has to name `sleeps`")
    probing = _Probing(args)
    files = probing.read()
    tests = named_tests(files, args.tests or ["."])
    if args.since is not None:
        tests = changed_since(args.since, files, tests)
    previous = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        # A fix changes a test's steps, so the other probes have to come after it.
        fixed = probing.run(files, tests, ["sleeps"] if args.fix else only, args.fix)
        if args.fix:
            files = probing.read()
            tests = [_again(files, test) for test in tests]
            if (others := set(only) - {"sleeps"}) and probing.stopped != "interrupt":
                probing.run(files, tests, others)
    finally:
        signal.signal(signal.SIGTERM, previous)
    report = findings_about(tests, only, probing.folder, RULES)
    _print(report, probing, fixed if args.fix else None, args.json)
    return INTERRUPTED if probing.stopped == "interrupt" else int(bool(report.findings))


class _Probing:
    """The runs of one command line, under however many configs."""

    def __init__(self, args: argparse.Namespace) -> None:
        self.folder = os.path.realpath(os.curdir)
        self._given = PlaywrightArguments(args.handed_on)
        self._deadline = monotonic() + args.budget if args.budget else None
        self.stopped: str | None = None
        self.probed: set[tuple[str, int]] = set()
        self.not_probed: set[NotProbed] = set()

    def read(self) -> SuiteFiles:
        return SuiteFiles(Workspace(self.folder, RULES))

    def run(
        self, files: SuiteFiles, tests: Sequence[Test], only: Collection[str], fix: bool = False
    ) -> list[str]:
        """Returns a line for each sleep that was replaced."""
        by_config: dict[str, list[Test]] = {}
        for test in tests:
            if config := self._given.config or config_of(files, test):
                by_config.setdefault(config, []).append(test)
            else:
                self.not_probed.add(NotProbed(test.file.path, test.line, _NO_CONFIG))
        if tests and not by_config:
            raise SuitewiseError(f"{tests[0].file.path}: {_NO_CONFIG}")
        sessions = []
        for config, own in by_config.items():
            folder = self.folder if self._given.config else os.path.dirname(config)
            playwright = Playwright(config, folder, self._given.rest)
            sessions.append(Session(files, config, playwright, own, only))
        for session in sessions:
            if session.cases and self.stopped != "interrupt":
                self._announce(session, only)
                self.stopped = session.run(self._deadline, _meter)
            results = session.results
            self.probed |= {(one.file.path, one.file.tests.index(one)) for one in results.probed}
            self.not_probed.update(results.not_probed)
        if not fix or self.stopped == "interrupt":
            return []
        proven = [site for session in sessions for site in session.results.proven]
        written = write_fixes(proven, self.folder, RULES)
        self.not_probed = {
            each._replace(line=written.line_now(*each[:2])) for each in self.not_probed
        }
        return [
            f"{relative_path(path, self.folder)}:{written.line_now(path, line)}  {title}"
            for path, line, title in written.places
        ]

    def _announce(self, session: Session, only: Collection[str]) -> None:
        tests, cases = len({case.test for case in session.cases}), len(session.cases)
        runs = f" ({cases:,} with their projects and parameters)" if cases != tests else ""
        names = ", ".join(name for name in RULE_OF if name in only)
        config = relative_path(session.config, self.folder)
        _say(f"Probing {counted(tests, 'test')}{runs}: {names}.")
        _say(f"Each runs several times, and acts on whatever {config} points at.")


def _again(files: SuiteFiles, test: Test) -> Test:
    file = files.get(test.file.path)
    assert file is not None
    return file.tests[test.file.tests.index(test)]


def _say(line: str) -> None:
    print(printable(line), file=sys.stderr, flush=True)


def _meter(activity: str, total: int) -> AbstractContextManager[Callable[[int, int], None]]:
    _say(f"{activity}: {counted(total, 'test')}")
    return Progress(activity, unit="test")


def _print(report: Report, probing: _Probing, fixed: list[str] | None, as_json: bool) -> None:
    folder, left = probing.folder, sorted(probing.not_probed)
    if as_json:
        entries = [
            {"path": json_path(path, folder), "line": line, "reason": well_formed(reason)}
            for path, line, reason in left
        ]
        document = report_document(report, folder)
        print_json({**document, "probed": len(probing.probed), "notProbed": entries})
        for line in fixed or ():
            _say(f"Fixed {line}")
        return
    colour = wants_colour(sys.stdout)
    lines = (f"{relative_path(path, folder)}:{line}  {reason}" for path, line, reason in left)
    found = counted(len(report.findings), "finding") if report.findings else "no findings"
    closing = [f"Probed {counted(len(probing.probed), 'test')}: {found}.", _CAVEAT]
    mendable = sum(each.rule_id == RULE_OF["sleeps"] and bool(each.fix) for each in report.findings)
    if fixed is not None:
        closing.insert(1, f"Replaced {counted(len(fixed), 'sleep')}.")
    elif mendable:
        closing.insert(1, f"{counted(mendable, 'sleep')} can be replaced with --fix.")
    print_blocks(
        [
            *(frame(finding, folder, colour) for finding in report.findings),
            *section("Fixed", map(printable, fixed or ()), colour),
            *exceptions(report, folder, colour),
            *section(f"Not probed ({len(left):,})", map(printable, lines), colour),
            "\n".join(closing),
        ]
    )


def _probes(text: str) -> list[str]:
    names = text.replace(",", " ").split()
    if names and set(names) <= RULE_OF.keys():
        return names
    raise argparse.ArgumentTypeError(f"'{text}' is not a list of slow, skip and sleeps")
