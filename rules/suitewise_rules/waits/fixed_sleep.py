from collections.abc import Iterator

from suitewise.api import ERROR, Problem, SuiteFile, method_span, rule

BAD = """
test('saves the draft', async ({ page }) => {
  await page.getByRole('button', { name: 'Save' }).click();
  await page.waitForTimeout(2000);
  await expect(page.getByRole('status')).toHaveText('Saved');
});
"""
GOOD = """
test('saves the draft', async ({ page }) => {
  await page.getByRole('button', { name: 'Save' }).click();
  await expect(page.getByRole('status')).toHaveText('Saved');
});
"""
ADVICE = "Wait for what should happen instead, with `await expect(locator)…` or `waitForResponse`."


@rule(id="WAIT-001", title="Hardcoded wait", severity=ERROR, qaiq=ERROR, bad=BAD, good=GOOD)
def fixed_sleep(file: SuiteFile) -> Iterator[Problem]:
    """A fixed sleep is too short on a slow day, so the test flakes, and too long on every other.

    `waitForTimeout`, an awaited timer and `timers/promises` all count. A wrapper such as
    `sleep(ms)` is reported at each call. Time budgets, fake clocks, a deadline in `Promise.race`,
    a growing back-off and latency simulated in a route handler are left alone.
    """
    for call, _, wrapper in file.fixed_sleeps:
        message = f"{f'`{call.name}`' if wrapper else 'This'} sleeps for a fixed time. {ADVICE}"
        causes = file.cause(wrapper.sleep, "It sleeps here.") if wrapper else ()
        yield Problem(method_span(call), message, causes=causes)
