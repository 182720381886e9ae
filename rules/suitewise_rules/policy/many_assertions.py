from collections.abc import Iterator

from suitewise.api import WARNING, Assertion, Option, Problem, SuiteFile, Test, rule

BAD = """
test('pays by card', async ({ page }) => {
  await expect(page.getByRole('status')).toHaveText('Paid');
  await expect(page.getByRole('banner')).toContainText('0 items');
});
"""
GOOD = """
test('pays by card', async ({ page }) => {
  await expect(page.getByRole('status')).toHaveText('Paid');
});
"""


@rule(
    id="POL-114",
    title="Too many assertions in a test",
    severity=WARNING,
    bad=BAD,
    good=GOOD,
    options={"max": Option("limit", "The most that a test may have.", 5)},
    example_options={"max": 1},
)
def many_assertions(file: SuiteFile, max: int | None) -> Iterator[Problem]:
    """A test stops at its first failure, so one with many assertions hides the later ones.

    Those that are written in the test count, in its steps too. It is reported once, at the first
    one too many.
    """
    by_test: dict[Test, list[Assertion]] = {}
    for each in sorted(file.assertions, key=lambda each: each.expect.start):
        if test := file.test_around(each.expect):
            by_test.setdefault(test, []).append(each)
    for test, found in by_test.items():
        if max is not None and len(found) > max:
            message = f"This test has {len(found)} assertions, and may have {max}. Split it."
            yield Problem(found[max].whole, message, identity=test.identity)
