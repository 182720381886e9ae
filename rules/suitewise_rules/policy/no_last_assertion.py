from collections.abc import Iterator

from suitewise.api import WARNING, Kind, Problem, SuiteFile, rule

BAD = """
test('pays by card', async ({ page }) => {
  await expect(page.getByRole('status')).toHaveText('Paid');
  await page.getByRole('link', { name: 'Receipt' }).click();
});
"""
GOOD = """
test('pays by card', async ({ page }) => {
  await expect(page.getByRole('status')).toHaveText('Paid');
  await page.getByRole('link', { name: 'Receipt' }).click();
  await expect(page).toHaveURL('/receipt');
});
"""


@rule(
    id="POL-113",
    title="Test that does not end in an assertion",
    severity=WARNING,
    bad=BAD,
    good=GOOD,
)
def no_last_assertion(file: SuiteFile) -> Iterator[Problem]:
    """What a test does after its last assertion is either unchecked, or clean-up that a failure
    skips.

    A helper or a step that ends in an assertion counts, and so does code that is out of sight.
    """
    for test in file.running_tests:
        last = test.own_steps[-1:]
        if test.body and not any(step.kind in (Kind.ASSERTION, Kind.UNKNOWN) for step in last):
            advice = "Check the outcome last, and clean up in a hook or a fixture."
            yield Problem(test.head, f"This test does not end in an assertion. {advice}")
