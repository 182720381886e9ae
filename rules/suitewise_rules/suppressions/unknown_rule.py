from collections.abc import Iterator

from suitewise.api import ERROR, Change, Fix, Problem, Suppressions, quoted, rule

BAD = """
test('rotates the covers', async ({ page }) => {
  // suitewise-disable-next-line WAIT-01 -- the canvas fade gives no signal when it ends
  await page.waitForTimeout(300);
  await expect(page.getByRole('img')).toHaveAttribute('alt', 'Cover 2');
});
"""
GOOD = BAD.replace("WAIT-01 ", "WAIT-001 ")
_MOST_NAMES = 100


@rule(
    id="SUP-101",
    title="Suppression of no known rule",
    severity=ERROR,
    qaiq=ERROR,
    fix="offer",
    bad=BAD,
    good=GOOD,
)
def unknown_rule(suppressions: Suppressions) -> Iterator[Problem]:
    """A directive that names no rule, or misspells one, looks like a decision and has no effect.
    So does a comment such as `suitewise-ignore`, which is no directive at all.

    There is no way to suppress every rule at once: that would hide the findings that nobody has
    seen yet. This rule cannot be suppressed or turned off.
    """
    for each in suppressions.lookalikes:
        fix = Fix(f"Change to {each.meant}", (Change(each.start, each.end, each.meant),))
        yield Problem(
            each, f"This is no directive, and suppresses nothing. Write `{each.meant}`.", fix
        )
    for directive in suppressions.directives:
        if not directive.names:
            advice = "Write the id of the finding, such as WAIT-001, before ` -- `."
            yield Problem(directive, f"This directive names no rule. {advice}")
        unknown = [name for name in directive.names if name.id not in suppressions.known]
        for name in unknown[:_MOST_NAMES]:
            message = f"There is no rule {quoted(name.id)}."
            if id := suppressions.rule_meant_by(name.id):
                fix = Fix(f"Change to {id}", (Change(name.start, name.end, id),))
                yield Problem(name, f"{message} Did you mean {id}?", fix)
            else:
                yield Problem(name, f"{message} `suitewise rules` lists the ids.")
