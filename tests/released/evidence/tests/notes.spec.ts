import { test, expect } from '@playwright/test';
import { Notes } from '../pages/notes';
test('keeps', async ({ page }) => {
  await new Notes(page).save();
  await page.reload();
  await expect(page.getByRole('listitem')).toHaveText('Milk');
});
