from collections.abc import Iterator

from suitewise.api import WARNING, Problem, SuiteFile, idle_waits, rewrites, rule

BAD = """
test('opens the desk', async ({ page }) => {
  const terms = page.getByRole('button', { name: 'Accept terms' });
  if (await terms.isVisible({ timeout: 3000 })) await terms.click();
  await expect(page.getByRole('heading')).toHaveText('Desk');
});
"""
GOOD = """
test('opens the desk', async ({ page }) => {
  const terms = page.getByRole('button', { name: 'Accept terms' });
  await page.addLocatorHandler(terms, () => terms.click());
  await expect(page.getByRole('heading')).toHaveText('Desk');
});
"""


@rule(
    id="WAIT-106",
    title="Timeout that Playwright ignores",
    severity=WARNING,
    fix="offer",
    bad=BAD,
    good=GOOD,
)
def ignored_timeout(file: SuiteFile) -> Iterator[Problem]:
    """`isVisible` and `isHidden` accept a `timeout` and ignore it. They answer at once, so on a
    slow day the test takes the wrong branch.

    The other `is…` methods do wait for their element, and are left alone, as is `timeout: 0`.
    An answer that is asserted is WAIT-002's, and one that is thrown away is ASR-107's.
    """
    for api in idle_waits.ignored_timeouts(file):
        message = (
            f"`{api.name}` ignores its `timeout` and answers at once. "
            "Wait with `locator.waitFor` or `expect`, or drop the option."
        )
        yield Problem(api.span, message, rewrites.waiting_for_state(file, api))
    for step in idle_waits.timeouts_for_helpers(file):
        message = (
            f"`{step.origin.name}` hands this `timeout` to `{step.call.name}`, which ignores it. "
            "Wait there with `locator.waitFor`, or drop the option."
        )
        yield Problem(step.span, message, causes=file.pointer(step.site, "It is ignored here."))
