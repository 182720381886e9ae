"""Sorts awaited statements into the classes of fault, and draws those to seed."""

import random
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

from scripts.precision.running import ask_node
from scripts.precision.statements import Statement, awaited_statements
from scripts.precision.suites import Suite

ASSERTIONS = "assertions"
ACTIONS = "actions"
HELPERS = "helpers"
UNTYPED = "untyped calls"
SEEDED = (ASSERTIONS, ACTIONS, HELPERS, UNTYPED)


def classify(suite: Suite, node_modules: Path | None) -> dict[str, list[Statement]]:
    """Every awaited statement, under one of `SEEDED` or under the reason to leave it alone."""
    statements = [
        statement
        for path in suite.scripts()
        for statement in awaited_statements(path, (suite.root / path).read_bytes())
    ]
    types = [{"returns": "unknown", "origin": "unknown"}] * len(statements)
    if node_modules:
        calls = [{"path": one.path, "end": one.end, "name": one.name} for one in statements]
        types = ask_node("call_types.cjs", node_modules, {"root": str(suite.root), "calls": calls})
    classes = defaultdict(list)
    for statement, typed in zip(statements, types, strict=True):
        classes[_class_of(statement, **typed)].append(statement)
    return dict(classes)


def _class_of(statement: Statement, returns: str, origin: str) -> str:
    if statement.shape == "assertion":
        return ASSERTIONS
    if statement.shape == "other assertion":
        return "other matchers"
    if returns == "other":
        return "calls that return no promise"
    if origin == "suite":
        return HELPERS if returns == "promise" else UNTYPED
    if origin == "package":
        return "calls into packages"
    if statement.shape == "action":
        return ACTIONS
    return "other Playwright calls" if origin == "playwright" else UNTYPED


def draw(
    classes: Mapping[str, Sequence[Statement]], size: int, seed: int
) -> dict[str, list[Statement]]:
    """No two share a line, so that a finding can belong to one fault only."""
    taken: set[tuple[str, int]] = set()
    drawn: dict[str, list[Statement]] = {}
    for name in SEEDED:
        candidates = classes.get(name, ())
        drawn[name] = []
        for one in random.Random(f"{seed} {name}").sample(candidates, len(candidates)):
            lines = {(one.path, line) for line in one.lines}
            if len(drawn[name]) < size and taken.isdisjoint(lines):
                taken |= lines
                drawn[name].append(one)
    return drawn
