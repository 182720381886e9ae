from collections.abc import Iterator

from suitewise.api import (
    WARNING,
    Directive,
    Fix,
    Problem,
    Spanned,
    Suppressions,
    can_be_suppressed,
    reason_problem,
    removal,
    rule,
)

BAD = """
test('rotates the covers', async ({ page }) => {
  // suitewise-disable-next-line WAIT-001 -- the canvas fade gives no signal when it ends
  await expect(page.getByRole('img')).toHaveAttribute('alt', 'Cover 2');
});
"""
GOOD = """
test('rotates the covers', async ({ page }) => {
  await expect(page.getByRole('img')).toHaveAttribute('alt', 'Cover 2');
});
"""

_LONGEST_STATEMENT = 20


@rule(
    id="SUP-102",
    title="Unused suppression",
    severity=WARNING,
    qaiq=WARNING,
    fix="offer",
    bad=BAD,
    good=GOOD,
)
def unused_directive(suppressions: Suppressions) -> Iterator[Problem]:
    """A directive that has outlived its finding will hide the next one, under a stale reason.

    Each rule that a directive names is judged on its own, and only where that rule is on and has
    read the whole file. Above code that could not be followed, such as a call into an import that
    leads nowhere, it says nothing.
    """
    for directive in suppressions.directives:
        idle = {id for id in directive.rule_ids if suppressions.is_idle(directive, id)}
        if not idle or reason_problem(directive.reason):
            continue
        below = {
            id: line for id in idle if (line := _found_further_down(suppressions, directive, id))
        }
        if not below and len(idle) == len(directive.rule_ids):
            change = removal.without_directive(suppressions, directive)
            fix = Fix("Remove the directive and its reason", (change,))
            yield _unused(directive, directive, directive.rule_ids, "the directive", fix)
            continue
        for index, name in enumerate(directive.names):
            if name.id in below:
                # No fix: removing it would throw away a reason that is still wanted.
                where = f"The {name.id} finding starts on line {below[name.id]}"
                yield Problem(name, f"{where}. Move this directive right above that line.")
            elif name.id in idle:
                fix = Fix(f"Remove {name.id}", (removal.without_name(directive, index),))
                yield _unused(name, directive, (name.id,), "it from the directive", fix)


def _unused(
    span: Spanned, directive: Directive, ids: tuple[str, ...], what: str, fix: Fix
) -> Problem:
    where = "in this file" if directive.whole_file else "on the next line"
    if any(map(can_be_suppressed, ids)):
        problem = f"There is no {' or '.join(ids)} finding {where}."
    else:
        problem = f"{' and '.join(ids)} cannot be suppressed."
    return Problem(span, f"{problem} Remove {what}.", fix)


def _found_further_down(
    suppressions: Suppressions, directive: Directive, rule_id: str
) -> int | None:
    """The line of a finding in the same statement, where a formatter has wrapped it."""
    source, first = suppressions.source, directive.lines.stop
    for line in range(first, min(first + _LONGEST_STATEMENT, len(source.line_starts) + 1)):
        goes_on = source.line(line - 1).rstrip().endswith(("(", ",", "="))
        if not goes_on and not source.line(line).lstrip().startswith((".", "?.", ")")):
            return None
        if suppressions.is_reported(rule_id, line):
            return line
    return None
