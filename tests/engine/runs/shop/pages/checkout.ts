import type { Page } from '@playwright/test';

export class Checkout {
  constructor(readonly page: Page) {}

  async pay() {
    await this.page
      .getByRole('button', { name: 'Pay' })
      .click({ timeout: 5000 });
  }
}
