from collections.abc import Iterator

from suitewise.api import WARNING, Option, Problem, SuiteFile, rule

BAD = """
test.describe('checkout', () => {
  test.describe('cards', () => {
    test('pays by card', async ({ page }) => {
      await expect(page.getByRole('status')).toHaveText('Paid');
    });
  });
});
"""
GOOD = """
test.describe('checkout by card', () => {
  test('pays by card', async ({ page }) => {
    await expect(page.getByRole('status')).toHaveText('Paid');
  });
});
"""


@rule(
    id="POL-115",
    title="Describes nested too deeply",
    severity=WARNING,
    bad=BAD,
    good=GOOD,
    options={"max": Option("limit", "How many may stand inside each other.", 5)},
    example_options={"max": 1},
)
def deep_describe(file: SuiteFile, max: int | None) -> Iterator[Problem]:
    """Each level adds hooks and settings that a reader of the test has to look up."""
    for each in file.describes:
        depth = len(each.describes) + 1
        if max is not None and depth > max:
            yield Problem(
                each.head, f"This describe is {depth} deep, and may be {max}. Move it out."
            )
