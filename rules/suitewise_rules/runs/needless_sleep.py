from collections.abc import Iterator

from suitewise.api import INFO, Fix, Problem, SuiteFile, evidence, method_span, rule

BAD = """
test('keeps the note', async ({ page }) => {
  await page.getByRole('button', { name: 'Save' }).click();
  await page.waitForTimeout(1000);
  await page.reload();
  await expect(page.getByRole('listitem')).toHaveText('Milk');
});
"""
GOOD = BAD.replace("waitForTimeout(1000)", "getByText('Saved', { exact: true }).waitFor()")


@rule(
    id="RUN-103",
    title="Sleep with a proven replacement",
    severity=INFO,
    fix="offer",
    bad=BAD,
    good=GOOD,
)
def needless_sleep(file: SuiteFile) -> Iterator[Problem]:
    """This sleep can go: its tests passed with the fix, both at full speed and slowed down.

    `suitewise probe` dropped it, or waited in its place for what was seen to happen during it, and
    `suitewise probe --fix` writes that change. A sleep in a helper has a fix only once every test
    that reaches it was tried. The finding lapses when the steps of one of those tests change.
    """
    for call, what, tried, untried, changes in evidence.needless_sleeps(file):
        tests = "The test passes" if tried == 1 else f"{tried} tests pass"
        change = f"with a wait for {what} in place of this sleep" if what else "without this sleep"
        message = f"{tests} {change}, also when the application is slower."
        if untried:
            others = "1 more test that reaches" if untried == 1 else f"{untried} more that reach"
            message += f" There is no fix, as {others} it went untried."
        title = f"Wait for {what} instead" if what else "Remove the sleep"
        fix = Fix(title, changes) if changes and not untried else None
        yield Problem(method_span(call), message, fix)
