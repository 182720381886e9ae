from collections.abc import Iterator

from suitewise.api import ERROR, WARNING, Problem, SuiteFile, Tautology, rule, why_it_always_holds

BAD = """
test('deletes the note', async ({ page }) => {
  await page.getByRole('button', { name: 'Delete' }).click();
  expect(true).toBe(true);
});
"""
GOOD = BAD.replace(
    "expect(true).toBe(true)", "await expect(page.getByRole('article')).toHaveCount(0)"
)
MESSAGES = {
    Tautology.CONSTANT: "This checks a constant, so it cannot fail. "
    "Assert on what the application did.",
    Tautology.ITSELF: "This compares a value with itself, so it cannot fail. "
    "Compare it with what it should be.",
    Tautology.ALWAYS_TRUE: "This condition holds for every value, so it cannot fail. "
    "Assert the one outcome that you expect.",
    Tautology.NEVER_NEGATIVE: "A count is never negative, so this cannot fail. "
    "Assert the count that you expect, or more than 0.",
    Tautology.ALWAYS_THERE: "This read always gives such a value, so the check cannot fail. "
    "Assert what the value is.",
    Tautology.MATCHES_ANYTHING: "Every text matches this, so it cannot fail. "
    "Say what it should hold.",
}


@rule(id="ASR-002", title="Tautological assertion", severity=ERROR, qaiq=ERROR, bad=BAD, good=GOOD)
def tautology(file: SuiteFile) -> Iterator[Problem]:
    """An assertion that every value passes is green whatever the application does, while it makes
    the test look as if it checked something.

    That is a constant, a value compared with itself, `x || true`, a count of at least 0,
    `toBeDefined` on a read of the page, or a pattern that matches anything. It is a warning where
    the test has another check that can fail, or never runs. `expect([400, 422]).toContain(status)`
    and a deliberate failure such as `expect(false).toBe(true)` are left alone.
    """
    for assertion in file.assertions:
        if assertion.call and (why := why_it_always_holds(file.operation(assertion.call))):
            milder = ERROR if file.rests_on(assertion.call) else WARNING
            yield Problem(assertion.whole, MESSAGES[why], milder=milder)
