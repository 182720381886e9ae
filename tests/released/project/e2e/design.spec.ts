import { test } from '@playwright/test';
import { matchesDesign } from 'design-kit';
import { total } from '../src/total';

test('looks as drawn', async ({ page }) => {
  await page.goto(`/cart?total=${total([1, 2])}`);
  await matchesDesign(page);
});

test('only visits', async ({ page }) => {
  await page.goto('/');
});
