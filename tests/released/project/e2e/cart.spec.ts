import { expect, test } from '@playwright/test';

test('empties the cart', async ({ page }) => {
  await page.goto('/cart', { waitUntil: 'networkidle' });
  await page.locator('div.cart > ul li.row').click({ force: true });
  await page.waitForTimeout(500);
  await expect(page.getByRole('row')).toHaveCount(0);
});
