"""Replays the commits that mend a flaky test, and counts those that had a finding at the spot.

Each tool checks the changed files as they were before the commit. A finding is at the spot if its
rule is about timing or shared state, and it starts within two lines of code that the commit
changed. Rules about selectors, style and checks that cannot fail never count. `mends.py` says
which commits are replayed. The checkout is only read.
"""

import argparse
import tempfile
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from scripts.precision.linters import (
    PLUGIN,
    REPOSITORY,
    WORK_TREE,
    Finding,
    Linted,
    Suitewise,
    lint_with_plugin,
    report_skipped,
    suitewise_at,
)
from scripts.precision.mends import Mend, mends_in
from scripts.precision.running import CannotMeasure, run_script
from scripts.precision.suites import Suite, add_suites
from suitewise import SuitewiseError

NEARBY_LINES = 2
# The plugin's are the set `races` in plugin.cjs.
_ABOUT_RACES = (
    "WAIT-",
    "ASR-004",
    "ASR-106",
    "ASR-108",
    "ASR-110",
    "LOC-004",
    "ISO-001",
    "ISO-004",
)
_ABOUT_STYLE = ("WAIT-004", "WAIT-101", "WAIT-105")

Tool = Callable[[Suite, list[Mend]], list[Linted]]


def main(arguments: Sequence[str], repository: Path = REPOSITORY) -> int:
    args = _parser().parse_args(arguments)
    with ExitStack() as stack:
        tools: dict[str, Tool] = {}
        for revision in args.revision or [WORK_TREE]:
            name = "suitewise" if revision == WORK_TREE else f"suitewise at {revision}"
            product = stack.enter_context(suitewise_at(revision, repository))
            tools[name] = partial(_with_suitewise, product)
        if args.plugin:
            tools[PLUGIN] = partial(_with_plugin, args.plugin)
        try:
            replayed = [_replay(suite, tools) for suite in args.suites]
        except SuitewiseError as error:
            raise CannotMeasure(str(error)) from error
    print(f"## In all: {sum(count for count, _ in replayed)} commits")
    for name in tools:
        print(_summary(name, [rules for _, hits in replayed for rules in hits[name]]))
    return 0


def rules_at_the_spot(mend: Mend, findings: Sequence[Finding]) -> list[str]:
    near = {
        (file.path, line)
        for file in mend.files
        for hunk in file.hunks
        for line in range(hunk.first - NEARBY_LINES, hunk.last + NEARBY_LINES + 1)
    }
    return sorted({one.rule for one in findings if (one.path, one.line) in near})


def _replay(suite: Suite, tools: dict[str, Tool]) -> tuple[int, dict[str, list[list[str]]]]:
    """Prints each mend. Returns their number, and for each tool its rules at each one's spot."""
    mends = mends_in(suite)
    print(f"## {suite.heading()}: {len(mends)} commits")
    hits: dict[str, list[list[str]]] = {name: [] for name in tools}
    for name, tool in tools.items():
        for mend, linted in zip(mends, tool(suite, mends), strict=True):
            report_skipped(f"Before {mend.commit.id}, {name}", linted)
            hits[name].append(rules_at_the_spot(mend, linted.findings))
    for index, mend in enumerate(mends):
        print(f"{mend.commit.id} {mend.commit.subject}")
        for name in tools:
            if rules := hits[name][index]:
                print(f"    {name}: {', '.join(rules)}")
    for name in tools:
        print(_summary(name, hits[name]))
    return len(mends), hits


def _summary(tool: str, hits: list[list[str]]) -> str:
    by_rule = Counter(sorted(rule for rules in hits for rule in rules))
    counts = ", ".join(f"{rule} {count}" for rule, count in by_rule.most_common())
    line = f"{tool}: {sum(map(bool, hits))} of {len(hits)} at the spot"
    return f"{line} ({counts})" if counts else line


def _with_suitewise(product: Suitewise, suite: Suite, mends: list[Mend]) -> list[Linted]:
    requests = [(f"{mend.commit.hash}^", [file.path for file in mend.files]) for mend in mends]
    return [
        Linted([one for one in findings if _is_about_a_race(one.rule)], skipped)
        for findings, skipped in product.lint_commits(suite, requests)
    ]


def _is_about_a_race(rule: str) -> bool:
    return rule.startswith(_ABOUT_RACES) and rule not in _ABOUT_STYLE


def _with_plugin(node_modules: Path, _: Suite, mends: list[Mend]) -> list[Linted]:
    """It reads one file at a time, so each commit's files are all that it needs."""
    with tempfile.TemporaryDirectory(prefix="suitewise-") as folder:
        for mend in mends:
            for file in mend.files:
                target = Path(folder, mend.commit.hash, file.path)
                target.parent.mkdir(parents=True, exist_ok=True)
                target.write_bytes(file.before)
        findings, skipped = lint_with_plugin(Suite(Path(folder)), node_modules, "races")
    return [
        Linted(
            [
                one._replace(
                    rule=one.rule.removeprefix("playwright/"), path=one.path.removeprefix(prefix)
                )
                for one in findings
                if one.path.startswith(prefix)
            ],
            [entry.removeprefix(prefix) for entry in skipped if entry.startswith(prefix)],
        )
        for prefix in (f"{mend.commit.hash}/" for mend in mends)
    ]


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m scripts.precision.replay", description=__doc__)
    add_suites(parser)
    parser.add_argument(
        "--revision",
        action="append",
        help="a git revision of suitewise, or . for the work tree (the default); may be repeated",
    )
    parser.add_argument(
        "--plugin",
        type=Path,
        metavar="NODE_MODULES",
        help=f"also count for {PLUGIN}, as installed in this folder",
    )
    return parser


if __name__ == "__main__":
    run_script(main)
