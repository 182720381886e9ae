import { expect, test } from '@playwright/test';

// suitewise-quality {"impact":4,"coverage":4,"criticality":4,"diagnostic":3,"score":52,"note":"Undo restores a removed item; no other test undoes"}
test('undo restores a removed item', async ({ page }) => {
  await page.getByRole('button', { name: 'Undo' }).click();
  await expect(page.getByRole('row')).toHaveCount(1);
});

test.skip('redo removes it again', async ({ page }) => {
  await page.getByRole('button', { name: 'Redo' }).click();
  await expect(page.getByRole('row')).toHaveCount(0);
});
