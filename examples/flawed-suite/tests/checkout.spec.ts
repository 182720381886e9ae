import { expect, test } from '../support/fixtures';
import { settle } from '../support/timing';

let orderNumber = '';

test('a coupon lowers the total', async ({ cart, checkout }) => {
  await cart.add('Middlemarch');
  await checkout.applyCoupon('SPRING');
  await checkout.verifyTotal('$9.00');
});

test('paying places an order', async ({ cart, checkout }) => {
  await cart.add('Persuasion');
  await checkout.pay();
  await expect(checkout.orderNumber).toBeVisible();
  orderNumber = await checkout.orderNumber.innerText();
});

test('the order is in the history', async ({ page }) => {
  await page.goto('/orders');
  await settle(2000);
  await expect(page.getByRole('table')).toContainText(orderNumber);
});
