import { expect, test } from '@playwright/test';

test('refunds', async ({ page }) => {
  await page.waitForTimeout(100);
  await page.waitForLoadState('networkidle');
  await expect(page).toHaveTitle('Refunded');
});
// suitewise-disable-file WAIT-001 -- a directive for the whole file
// qaiq-disable-file WAIT-003 -- the whole file, with the older prefix
