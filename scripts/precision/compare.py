"""Lints checkouts with two revisions of suitewise, and lists the findings that differ, by rule.

Exits 1 if any do. The work tree and its git state are only read.
"""

import argparse
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from scripts.precision.linters import REPOSITORY, WORK_TREE, Finding, Linted, suitewise_at
from scripts.precision.running import run_script
from scripts.precision.suites import add_suites


def main(arguments: Sequence[str], repository: Path = REPOSITORY) -> int:
    args = _parser().parse_args(arguments)
    differs = False
    with suitewise_at(args.old, repository) as old, suitewise_at(args.new, repository) as new:
        for suite in args.suites:
            before, after = old.lint(suite), new.lint(suite)
            print(f"## {suite.heading()}: {len(before.findings)} -> {len(after.findings)} findings")
            for line in differences(before, after, args.limit):
                differs = True
                print(line)
    return int(differs)


def differences(before: Linted, after: Linted, limit: int) -> Iterator[str]:
    """A finding whose message alone changed is no difference. One whose severity changed is."""
    gone, come = _only_in(before, after), _only_in(after, before)
    for rule in sorted({one.rule for one in gone + come}):
        removed = [one for one in gone if one.rule == rule]
        added = [one for one in come if one.rule == rule]
        yield f"{rule}: +{len(added)} -{len(removed)}"
        for sign, findings in (("+", added), ("-", removed)):
            for one in findings[:limit]:
                yield f"  {sign} {one.path}:{one.line}:{one.column} {one.severity} {one.message}"
    for sign, first, second in (("+", after, before), ("-", before, after)):
        for entry in sorted(set(first.skipped) - set(second.skipped)):
            yield f"{sign} skipped {entry}"


def _only_in(first: Linted, second: Linted) -> list[Finding]:
    unmatched = Counter(one._replace(message="") for one in second.findings)
    left = []
    for one in first.findings:
        unmatched[key := one._replace(message="")] -= 1
        if unmatched[key] < 0:
            left.append(one)
    return left


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="python -m scripts.precision.compare", description=__doc__
    )
    add_suites(parser)
    parser.add_argument(
        "--old", default="HEAD", help="a git revision, or . for the work tree (HEAD)"
    )
    parser.add_argument("--new", default=WORK_TREE, help="likewise (the work tree)")
    parser.add_argument(
        "--limit", type=int, default=20, help="findings listed a rule and sign (20)"
    )
    return parser


if __name__ == "__main__":
    run_script(main)
