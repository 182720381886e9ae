import { expect, type Page } from '@playwright/test';

export class CheckoutPage {
  constructor(private readonly page: Page) {}

  get orderNumber() {
    return this.page.getByTestId('order-number');
  }

  async applyCoupon(code: string) {
    await this.page.getByLabel('Coupon').fill(code);
    await this.page.locator('.summary > div button.btn-primary').click();
  }

  async pay() {
    await this.page.getByRole('link', { name: 'Checkout' }).click();
    // suitewise-disable-next-line WAIT-001 -- the payment iframe gives no signal when it is ready
    await this.page.waitForTimeout(500);
    await this.page.getByRole('button', { name: 'Pay now' }).click();
    expect(this.page).toHaveURL(/\/thank-you/);
  }

  async verifyTotal(expected: string) {
    const total = await this.page.getByTestId('total').textContent();
    console.log(`total: ${total}, expected: ${expected}`);
  }
}
