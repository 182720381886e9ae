from collections.abc import Iterator

from suitewise.api import ERROR, Problem, Suppressions, reason_problem, rule

BAD = """
test('rotates the covers', async ({ page }) => {
  // suitewise-disable-next-line WAIT-001 -- flaky
  await page.waitForTimeout(300);
  await expect(page.getByRole('img')).toHaveAttribute('alt', 'Cover 2');
});
"""
GOOD = """
test('rotates the covers', async ({ page }) => {
  // suitewise-disable-next-line WAIT-001 -- the canvas fade gives no signal when it ends
  await page.waitForTimeout(300);
  await expect(page.getByRole('img')).toHaveAttribute('alt', 'Cover 2');
});
"""


@rule(
    id="SUP-001",
    title="Suppression without a reason",
    severity=ERROR,
    qaiq=ERROR,
    bad=BAD,
    good=GOOD,
)
def missing_reason(suppressions: Suppressions) -> Iterator[Problem]:
    """Without a reason, nobody can tell later whether a suppression is still needed.

    The reason follows `--` and has at least 15 characters and 3 different words. In a script
    written without spaces, the 15 characters suffice. Until it has one, the directive suppresses
    nothing. This rule cannot be suppressed or turned off.
    """
    for directive in suppressions.directives:
        if problem := reason_problem(directive.reason):
            if directive.stray_text:
                advice = "Put ` -- ` between the rule ids and the reason."
            else:
                advice = f"{problem} After ` -- `, say why the finding is acceptable here."
            yield Problem(directive, f"This directive suppresses nothing. {advice}")
