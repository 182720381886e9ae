from collections.abc import Iterator

from suitewise.model.file import SuiteFile
from suitewise.resolve.api_table import TAKES_FORCE
from suitewise.rule import INFO, Problem, rule
from suitewise.syntax.nodes import ObjectLiteral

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
_METHODS = sorted({entry.partition(".")[2] for entry in TAKES_FORCE})


@rule(id="WAIT-103", title="Forced action", severity=INFO, bad=BAD, good=GOOD)
def forced_action(file: SuiteFile) -> Iterator[Problem]:
    """A forced action does not wait for the element to be visible, still, enabled and uncovered,
    so it can land too early, or succeed where a user would be stuck.
    """
    for api in file.api_calls(*_METHODS):
        for options in api.call.args[-1:]:
            if (
                file.constant(options, "force") is True
                and f"{api.owners[0]}.{api.name}" in TAKES_FORCE
            ):
                entry = options.get("force") if isinstance(options, ObjectLiteral) else None
                yield Problem(entry or options, MESSAGE)
