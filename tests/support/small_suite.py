"""A suite with no findings, for tests that then break one thing in it."""

PLAYWRIGHT_CONFIG = """\
import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: './tests',
  fullyParallel: true,
  forbidOnly: !!process.env.CI,
  use: { trace: 'retain-on-failure' },
});
"""

CART_PAGE = """\
import { expect, type Page } from '@playwright/test';

export class CartPage {
  constructor(readonly page: Page) {}

  async looksEmpty() {
    await expect(this.page.getByRole('row')).toHaveCount(0);
  }
}
"""
CART_PAGE_WITHOUT_CHECK = CART_PAGE.replace(
    "await expect(this.page.getByRole('row')).toHaveCount(0)", "await this.page.goto('/cart')"
)

CART_SPEC = """\
import { test } from '@playwright/test';
import { CartPage } from '../pages/cart';

test('starts empty', async ({ page }) => {
  await new CartPage(page).looksEmpty();
});
"""

SMALL_SUITE = {
    "package.json": "{}",
    "playwright.config.ts": PLAYWRIGHT_CONFIG,
    "pages/cart.ts": CART_PAGE,
    "tests/cart.spec.ts": CART_SPEC,
}

SLEEP = "await page.waitForTimeout(500);"
REASON = "the vendor widget gives no signal"


def spec(*statements):
    """The statements start on line 4, counted from 1."""
    body = "".join(f"  {statement}\n" for statement in statements)
    return (
        "import { test, expect } from '@playwright/test';\n\n"
        f"test('pays', async ({{ page }}) => {{\n{body}"
        "  await expect(page).toHaveTitle('Paid');\n});\n"
    )
