from collections.abc import Iterator

from suitewise.api import WARNING, Problem, SuiteFile, rule

BAD = """
test('shows the discount', async ({ page }) => {
  const discount = page.getByTestId('discount');
  if (await discount.isVisible()) {
    await expect(discount).toHaveText('10%');
  }
});
"""
GOOD = """
test('shows the discount', async ({ page }) => {
  await expect(page.getByTestId('discount')).toHaveText('10%');
});
"""
MESSAGE = (
    "This runs only if the page is in a certain state, and the test checks nothing otherwise. "
    "Assert that state instead of branching on it."
)


@rule(
    id="ASR-104",
    title="Every assertion is conditional",
    severity=WARNING,
    heuristic=True,
    bad=BAD,
    good=GOOD,
)
def conditional_assertions(file: SuiteFile) -> Iterator[Problem]:
    """If every check sits behind a condition read from the page, the test passes without checking
    anything just when the page is broken.

    A test in which both branches assert, or whose conditions are on test data, is left alone.
    """
    for test in file.running_tests:
        for step in test.optional_checks:
            yield Problem(step.origin, MESSAGE)
