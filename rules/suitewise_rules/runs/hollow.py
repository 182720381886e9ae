from collections.abc import Iterator

from suitewise.api import WARNING, Problem, SuiteFile, evidence, method_span, rule

BAD = """
test('saves the note', async ({ page }) => {
  await page.getByRole('button', { name: 'Save' }).click();
  await expect(page.getByRole('heading')).toHaveText('Notes');
});
"""
GOOD = BAD.replace("'heading')).toHaveText('Notes')", "'status')).toHaveText('Saved')")


@rule(id="RUN-102", title="Passes without its last action", severity=WARNING, bad=BAD, good=GOOD)
def hollow(file: SuiteFile) -> Iterator[Problem]:
    """The checks after this action hold without it, so the test stays green when it breaks.

    `suitewise probe` left out the last action before the test's last check, twice. An action in a
    hook, a fixture or clean-up is never left out. The finding lapses when the test's steps change.
    """
    for test, step, call in evidence.skipped_actions(file):
        name = step.call.name
        action = f"this {name}" if call is step.call else f"the {name} in `{call.name}`"
        message = f"Still passes without {action}. Check something that only it brings about."
        span = test.head if call is test.call else method_span(call)
        yield Problem(span, message, causes=file.cause(step.site, "This was left out."))
