"""SUP-101."""

from collections.abc import Iterator
from functools import cache

from suitewise.config.spelling import nearest, quoted
from suitewise.rule import ERROR, Change, Fix, Problem, rule
from suitewise.suppressions.applying import Suppressions, can_be_suppressed
from suitewise.suppressions.eslint import COUNTERPARTS

BAD = """
test('rotates the covers', async ({ page }) => {
  // suitewise-disable-next-line WAIT-01 -- the canvas fade gives no signal when it ends
  await page.waitForTimeout(300);
  await expect(page.getByRole('img')).toHaveAttribute('alt', 'Cover 2');
});
"""
GOOD = BAD.replace("WAIT-01 ", "WAIT-001 ")

# A suggestion takes about a millisecond, and a hostile file can name 100,000 rules.
_MOST_SUGGESTIONS = 100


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

    There is no way to suppress every rule at once: that would hide the findings that nobody has
    seen yet. This rule cannot be suppressed or turned off.
    """
    choices = list(filter(can_be_suppressed, suppressions.known))

    @cache
    def meant(name: str) -> str | None:
        if ours := COUNTERPARTS.get(name) or COUNTERPARTS.get(f"playwright/{name}"):
            return ours[0]
        return nearest(name, choices) if meant.cache_info().currsize < _MOST_SUGGESTIONS else None

    for directive in suppressions.directives:
        if not directive.names:
            advice = "Write the id of the finding, such as WAIT-001, before ` -- `."
            yield Problem(directive, f"This directive names no rule. {advice}")
        unknown = [name for name in directive.names if name.id not in suppressions.known]
        for name in unknown[:_MOST_SUGGESTIONS]:
            message = f"There is no rule {quoted(name.id)}."
            if id := meant(name.id):
                fix = Fix(f"Change to {id}", (Change(name.start, name.end, id),))
                yield Problem(name, f"{message} Did you mean {id}?", fix)
            else:
                yield Problem(name, f"{message} `suitewise rules` lists the ids.")
