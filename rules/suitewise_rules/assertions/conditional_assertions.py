from collections.abc import Iterator

from suitewise.api import ERROR, INFO, WARNING, Problem, SuiteFile, WayAround, optional_checks, rule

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
MESSAGES = {
    WayAround.CONDITION: "This runs only if the page is in a certain state, and the test checks "
    "nothing otherwise. Assert that state instead of branching on it.",
    WayAround.EMPTY_LIST: "If the page has no such elements yet, this checks nothing, and the test "
    "has no other check. First assert how many there are.",
    WayAround.HANDLER: "This runs only if the event comes, and the test checks nothing otherwise. "
    "Await the event with `waitForEvent`, and assert on that.",
    WayAround.SKIP: "The test skips itself before this if the page is not as expected, so a broken "
    "page fails nothing. Assert that state instead.",
    WayAround.NOTHING_TO_DO: "This checks only when it finds something to do, and the test has no "
    "other check. Assert the outcome in the test.",
}


@rule(
    id="ASR-104",
    title="Every assertion is conditional",
    severity=WARNING,
    heuristic=True,
    bad=BAD,
    good=GOOD,
)
def conditional_assertions(file: SuiteFile) -> Iterator[Problem]:
    """If the page decides whether any check runs, the test passes without checking anything just
    when the page is broken.

    That covers a branch, an early return or a skip on something read from the page, a loop or an
    `every` over its elements, and an event handler, in the test or in a helper. A test in which
    the other branch asserts or waits for a condition, or whose conditions are on test data, is left
    alone. A helper that acts only if it has to, and then checks its work, gets an info.
    """
    for test in file.running_tests:
        for step, way in optional_checks(test):
            causes = file.cause(step.site, "It checks here.")
            most = INFO if way is WayAround.NOTHING_TO_DO else ERROR
            yield Problem(step.origin, MESSAGES[way], causes=causes, max_severity=most)
