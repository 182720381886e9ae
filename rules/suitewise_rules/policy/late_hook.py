from collections.abc import Iterator

from suitewise.api import WARNING, Problem, SuiteFile, rule

BAD = """
test('pays by card', async ({ page }) => {
  await expect(page.getByRole('status')).toHaveText('Paid');
});

test.beforeEach(async ({ page }) => {
  await page.goto('/checkout');
});
"""
GOOD = """
test.beforeEach(async ({ page }) => {
  await page.goto('/checkout');
});

test('pays by card', async ({ page }) => {
  await expect(page.getByRole('status')).toHaveText('Paid');
});
"""


@rule(id="POL-119", title="Hook below a test", severity=WARNING, bad=BAD, good=GOOD)
def late_hook(file: SuiteFile) -> Iterator[Problem]:
    """A hook also runs for the tests above it, where their reader does not expect it."""
    first = {test.call.function: test.call.start for test in reversed(file.tests)}
    for hook in file.hooks:
        if first.get(hook.call.function, hook.call.start) < hook.call.start:
            yield Problem(hook.head, "This hook stands below a test. Move it above the first one.")
