from collections.abc import Iterator

from suitewise.api import ERROR, Problem, SuiteFile, rule, tautologies

BAD = """
test('deletes the note', async ({ page }) => {
  await page.getByRole('button', { name: 'Delete' }).click();
  expect(true).toBe(true);
});
"""
GOOD = BAD.replace(
    "expect(true).toBe(true)", "await expect(page.getByRole('article')).toHaveCount(0)"
)


@rule(id="ASR-002", title="Tautological assertion", severity=ERROR, qaiq=ERROR, bad=BAD, good=GOOD)
def tautology(file: SuiteFile) -> Iterator[Problem]:
    """An assertion that compares constants, or a value with itself, passes whatever the application
    does, while making the test look as if it checked something.

    `expect([400, 422]).toContain(status)` and a deliberate failure such as
    `expect(false).toBe(true)` are left alone.
    """
    for assertion in file.assertions:
        if tautologies.checks_a_constant(assertion):
            message = (
                "This checks a constant, so it cannot fail. Assert on what the application did."
            )
            yield Problem(assertion.whole, message)
        elif tautologies.compares_with_itself(assertion, file.source):
            advice = "Compare it with what it should be."
            message = f"This compares a value with itself, so it cannot fail. {advice}"
            yield Problem(assertion.whole, message)
