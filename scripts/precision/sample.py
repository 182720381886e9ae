"""Prints a seeded sample of each rule's findings over all the suites, with code, for labelling.

A finding is right if what its message claims is true of the code, and is a fault.
"""

import argparse
import random
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

from scripts.precision.linters import (
    PLUGIN,
    WORK_TREE,
    Finding,
    Linted,
    lint_with_plugin,
    report_skipped,
    suitewise_at,
)
from scripts.precision.running import run_script
from scripts.precision.suites import Suite, add_suites


def main(arguments: Sequence[str]) -> int:
    args = _parser().parse_args(arguments)
    if args.plugin:
        _print_sample(
            PLUGIN, partial(lint_with_plugin, node_modules=args.plugin, rules="errors"), args
        )
    else:
        with suitewise_at(args.revision) as suitewise:
            _print_sample("suitewise", suitewise.lint, args)
    return 0


def _print_sample(tool: str, lint: Callable[[Suite], Linted], args: argparse.Namespace) -> None:
    by_rule: dict[str, list[tuple[Suite, Finding]]] = defaultdict(list)
    for suite in sorted(args.suites, key=lambda suite: suite.name):
        print(f"{tool} on {suite.heading()}")
        linted = lint(suite)
        report_skipped(tool, linted)
        for finding in linted.findings:
            if finding.severity == args.severity:
                by_rule[finding.rule].append((suite, finding))
    for rule, found in sorted(by_rule.items()):
        # One generator a rule, so that a change to one rule leaves the others' samples alone.
        generator = random.Random(f"{args.seed} {rule}")
        drawn = generator.sample(found, max(0, min(args.size, len(found))))
        print(f"\n## {rule}: {len(drawn)} of {len(found)}")
        for suite, finding in sorted(drawn):
            print(f"\n{suite.root.name}/{finding.path}:{finding.line} {finding.message}")
            print(*_context(suite.root / finding.path, finding.line, args.context), sep="\n")


def _context(path: Path, line: int, reach: int) -> Iterator[str]:
    lines = path.read_text(encoding="utf-8", errors="replace").split("\n")
    for number in range(max(1, line - reach), min(len(lines), line + reach) + 1):
        yield f"{'>' if number == line else ' '}{number:5} {lines[number - 1][:200]}".rstrip()


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m scripts.precision.sample", description=__doc__)
    add_suites(parser)
    parser.add_argument(
        "--plugin",
        type=Path,
        metavar="NODE_MODULES",
        help=f"sample {PLUGIN} instead: its recommended error-level rules and expect-expect",
    )
    parser.add_argument("--severity", choices=("error", "warning", "info"), default="error")
    parser.add_argument("--size", type=int, default=20, help="findings a rule (20)")
    parser.add_argument("--seed", type=int, default=1, help="of the random sample (1)")
    parser.add_argument("--context", type=int, default=5, help="lines on each side (5)")
    parser.add_argument("--revision", default=WORK_TREE, help="of suitewise (the work tree)")
    return parser


if __name__ == "__main__":
    run_script(main)
