from collections.abc import Iterator

from suitewise.api import ACTIONS, INFO, Problem, SuiteFile, nodes, rule

BAD = """
test('pays', async ({ page }) => {
  await page.getByRole('button', { name: 'Pay' }).click({ force: true });
  await expect(page).toHaveURL('/receipt');
});
"""
GOOD = """
test('pays', async ({ page }) => {
  await page.getByRole('button', { name: 'Accept cookies' }).click();
  await page.getByRole('button', { name: 'Pay' }).click();
  await expect(page).toHaveURL('/receipt');
});
"""
MESSAGE = "`force: true` acts on an element that a user could not use. Clear what is in the way."


@rule(id="WAIT-103", title="Forced action", severity=INFO, bad=BAD, good=GOOD)
def forced_action(file: SuiteFile) -> Iterator[Problem]:
    """A forced action does not wait for the element to be visible, still, enabled and uncovered,
    so it can land too early, or succeed where a user would be stuck.
    """
    for api in file.api_calls(*ACTIONS):
        for options in api.call.args[-1:] if api.takes_force else ():
            if file.constant(options, "force") is True:
                entry = options.get("force") if isinstance(options, nodes.ObjectLiteral) else None
                yield Problem(entry or options, MESSAGE)
