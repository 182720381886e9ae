from collections.abc import Iterator

from suitewise.api import ERROR, WARNING, Identity, Problem, SuiteFile, rule

BAD = """
// No playwright.config.ts lies in this folder or above it.
test('opens the shop', async ({ page }) => {
  await page.goto('http://localhost:3000');
  await expect(page).toHaveTitle('Shop');
});
"""
GOOD = """
// playwright.config.ts
import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: './tests',
  fullyParallel: true,
  forbidOnly: !!process.env.CI,
  use: { baseURL: 'http://localhost:3000', trace: 'retain-on-failure' },
});
"""


@rule(id="CI-005", title="No Playwright config", severity=WARNING, qaiq=ERROR, bad=BAD, good=GOOD)
def missing_config(file: SuiteFile) -> Iterator[Problem]:
    """Without a config, a failure leaves no trace and a stray `.only` passes in CI.

    It is reported once for each package, on its first spec, so that deleting a config never raises
    the score. A config under any usual name counts, above the specs or with a `testDir` that
    covers them.
    """
    if file.lacks_config:
        message = "No Playwright config covers these specs. Add a playwright.config.ts above them."
        yield Problem(file.tests[0].head, message, identity=Identity("", "playwright.config"))
