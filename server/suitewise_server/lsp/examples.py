"""Cuts a rule's good example down to what a hover has room for."""

from textwrap import dedent

from suitewise.rule import Rule

# VS Code gives a hover 250 pixels, of which the finding's message and the reason take half.
MOST_LINES = 5
_LONGEST_LINE = 100


def short_example(rule: Rule) -> str:
    """The innermost block around all that differs from the bad example. `explain` has the rest."""
    good, bad = rule.good.split("\n"), rule.bad.split("\n")
    changed = [at for at, line in enumerate(good) if line.strip() and line not in bad]
    if not changed:
        changed = [at for at, line in enumerate(good) if line.startswith(" ")] or [0]
    first, end = 0, len(good)
    while _rows(good[first:end]) > MOST_LINES - 1 and (inner := _inner(good, first, end, changed)):
        first, end = inner
    lines = good[first:end]
    if _rows(lines) > MOST_LINES:
        lines = _outline(lines, bad, "#" if rule.example_path.endswith(".yml") else "//")
    return dedent("\n".join(lines))


def _outline(lines: list[str], bad: list[str], comment: str) -> list[str]:
    """The first line, the closing one, and as many of the changed ones between as fit."""
    closing = [line for line in lines[-1:] if line.lstrip().startswith(("}", ")", "]"))]
    changed = [line for line in lines[1 : len(lines) - len(closing)] if line not in bad]
    gap = f"{' ' * _indent(lines[1])}{comment} …"
    return [lines[0], *changed[: MOST_LINES - 2 - len(closing)], gap, *closing]


def _inner(lines: list[str], first: int, end: int, changed: list[int]) -> tuple[int, int] | None:
    """One paragraph, or else the inside of a block. Failing both, with several, the last."""
    gaps = [first - 1, *(at for at in range(first, end) if not lines[at].strip()), end]
    if len(gaps) > 2:
        last = changed[-1]
        return max(at for at in gaps if at < last) + 1, min(at for at in gaps if at > last)
    depth = _indent(lines[first])
    inside = [at for at in range(first, end) if _indent(lines[at]) > depth]
    is_one_block = inside and inside[0] == first + 1 and len(inside) == inside[-1] - first
    is_needed = first in changed or lines[first].startswith("export")
    return (inside[0], inside[-1] + 1) if is_one_block and not is_needed else None


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _rows(lines: list[str]) -> int:
    return sum(1 + len(line) // _LONGEST_LINE for line in lines)
