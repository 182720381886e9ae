from collections.abc import Iterator

from suitewise.api import WARNING, Problem, SuiteFile, rule, unchecked_last_action

BAD = """
async function signIn(page) {
  await page.goto('/enter');
  await expect(page.getByRole('banner')).toContainText('Welcome');
}

test('books a seat', async ({ page }) => {
  await signIn(page);
  await page.getByRole('button', { name: 'Book' }).click();
});
"""
GOOD = BAD.replace(
    "click();\n", "click();\n  await expect(page.getByRole('status')).toHaveText('Booked');\n"
)
MESSAGE = "The test ends here, and nothing checks what this did. Assert the outcome."


@rule(
    id="ASR-109",
    title="Last action is never checked",
    severity=WARNING,
    heuristic=True,
    bad=BAD,
    good=GOOD,
)
def unchecked_action(file: SuiteFile) -> Iterator[Problem]:
    """An assertion in a sign-in or set-up helper says nothing about what the test goes on to do.
    If that ends in an action, the test stays green when the action has no effect.

    A test with an assertion or a checking helper of its own is left alone, as is one that ends by
    cleaning up, by waiting for a condition, or in a step that is titled as a check. So is a test of
    a serial group whose page a later one checks.
    """
    for test in file.running_tests:
        if step := unchecked_last_action(test):
            yield Problem(step.span, MESSAGE, causes=file.cause(step.site, "It ends with this."))
