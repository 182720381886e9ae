"""Removes `await` from a seeded sample of statements in a copy of a suite, and counts those found.

Statements are chosen by syntax. A helper is a function of the checkout that the TypeScript compiler
says returns a promise. Calls that it cannot type, into untyped page objects and packages that are
not installed, are seeded too and counted apart: only their author's `await` says that they return a
promise. A fault is found when a rule on dropped promises has a finding on its lines that the
untouched copy does not have.
"""

import argparse
import tempfile
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path

from scripts.precision.faults import SEEDED, classify, draw
from scripts.precision.linters import (
    PLUGIN,
    WORK_TREE,
    Linted,
    lint_with_plugin,
    report_skipped,
    suitewise_at,
)
from scripts.precision.running import run_script
from scripts.precision.statements import Statement, without_await
from scripts.precision.suites import Suite, add_suites

_RULES = ("ASR-004", "WAIT-102")
_Linters = Mapping[str, Callable[[Suite], Linted]]
_Counts = Counter[tuple[str, str]]


def main(arguments: Sequence[str]) -> int:
    args = _parser().parse_args(arguments)
    total: _Counts = Counter()
    with suitewise_at(args.revision) as suitewise:
        linters = {"suitewise": partial(suitewise.lint, select=_RULES)}
        if args.node_modules:
            linters[PLUGIN] = partial(
                lint_with_plugin, node_modules=args.node_modules, rules="awaits"
            )
        for suite in args.suites:
            print(f"## {suite.heading()}\n")
            total += _measure(suite, linters, args)
    if len(args.suites) > 1:
        print(f"## All suites\n\n{_table(total, linters)}")
    return 0


def _measure(suite: Suite, linters: _Linters, args: argparse.Namespace) -> _Counts:
    classes = classify(suite, args.node_modules)
    drawn = draw(classes, args.size, args.seed)
    found = _find(suite, [one for some in drawn.values() for one in some], linters)
    counts: _Counts = Counter()
    for name, faults in drawn.items():
        counts[name, "statements"] = len(classes.get(name, ()))
        counts[name, "seeded"] = len(faults)
        for tool in linters:
            counts[name, tool] = len(found[tool].intersection(faults))
    print(_table(counts, linters))
    left = [f"{name} {len(some)}" for name, some in sorted(classes.items()) if name not in SEEDED]
    print(f"\nNot seeded: {', '.join(left) or 'none'}.\n")
    if args.misses:
        for name, faults in drawn.items():
            for one in sorted(set(faults) - found["suitewise"], key=lambda o: (o.path, o.start)):
                print(f"- missed ({name}) {one.path}:{one.lines[0]} {one.callee[:100]}")
        print()
    return counts


def _find(suite: Suite, faults: list[Statement], linters: _Linters) -> dict[str, set[Statement]]:
    by_path = defaultdict(list)
    for fault in faults:
        by_path[fault.path].append(fault)
    with tempfile.TemporaryDirectory(prefix="seeded-") as folder:
        copy = suite.copy(Path(folder).resolve())
        before = {tool: set(lint(copy).findings) for tool, lint in linters.items()}
        for path, some in by_path.items():
            (copy.root / path).write_bytes(without_await((copy.root / path).read_bytes(), some))
        found = {}
        for tool, lint in linters.items():
            linted = lint(copy)
            report_skipped(tool, linted)
            new = set(linted.findings) - before[tool]
            found[tool] = {
                fault
                for one in new
                for fault in by_path.get(one.path, ())
                if one.line in fault.lines
            }
    return found


def _table(counts: _Counts, tools: Iterable[str]) -> str:
    header = ["Class", "Statements", "Seeded", *tools]
    rows = [header, ["---"] * len(header)]
    for name in SEEDED:
        seeded = counts[name, "seeded"]
        shares = [
            f"{counts[name, tool]} ({counts[name, tool] / seeded:.1%})" if seeded else "-"
            for tool in tools
        ]
        rows.append([name, str(counts[name, "statements"]), str(seeded), *shares])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m scripts.precision.seed", description=__doc__)
    add_suites(parser)
    parser.add_argument(
        "--node-modules",
        type=Path,
        help=f"holds typescript, @playwright/test, eslint, typescript-eslint and {PLUGIN}; "
        "without it, no call is typed and only suitewise is run",
    )
    parser.add_argument("--size", type=int, default=40, help="faults a class and suite (40)")
    parser.add_argument("--seed", type=int, default=1, help="of the random sample (1)")
    parser.add_argument("--revision", default=WORK_TREE, help="of suitewise (the work tree)")
    parser.add_argument("--misses", action="store_true", help="list what suitewise missed")
    return parser


if __name__ == "__main__":
    run_script(main)
