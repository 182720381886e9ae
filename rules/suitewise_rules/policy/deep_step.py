from collections.abc import Iterator

from suitewise.api import WARNING, Option, Problem, SuiteFile, rule, step_calls

BAD = """
test('pays by card', async ({ page }) => {
  await test.step('pay', async () => {
    await test.step('see the receipt', async () => {
      await expect(page.getByRole('status')).toHaveText('Paid');
    });
  });
});
"""
GOOD = """
test('pays by card', async ({ page }) => {
  await test.step('see the receipt', async () => {
    await expect(page.getByRole('status')).toHaveText('Paid');
  });
});
"""


@rule(
    id="POL-116",
    title="Steps nested too deeply",
    severity=WARNING,
    bad=BAD,
    good=GOOD,
    options={"max": Option("limit", "How many may stand inside each other.", 1)},
)
def deep_step(file: SuiteFile, max: int | None) -> Iterator[Problem]:
    """A report folds nested steps away, so the one that failed has to be dug for."""
    calls = set(step_calls(file))
    for call in calls:
        depth = 1 + sum(each in calls for each in call.ancestors())
        if max is not None and depth > max:
            yield Problem(call.callee, f"This step is {depth} deep, and may be {max}. Move it out.")
