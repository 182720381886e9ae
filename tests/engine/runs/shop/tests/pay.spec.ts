import { expect, test } from '@playwright/test';
import { Checkout } from '../pages/checkout';
import { isSlow } from '../pages/luck';

test('pays', async ({ page }) => {
  await page.setContent(isSlow() ? 'Loading' : '<button>Pay</button>');
  await new Checkout(page).pay();
  await expect(page.getByRole('button')).toBeVisible();
});

test('keeps the receipt', async ({ page }) => {
  await page.setContent(isSlow() ? 'Loading' : '<h1>Receipt</h1>');
  if (isSlow()) test.setTimeout(3000);
  await page.getByRole('heading').click();
  await expect(page.getByRole('heading')).toHaveText('Receipt');
});
