import { expect, type Locator, type Page } from '@playwright/test';

export class CartPage {
  readonly items: Locator;
  readonly emptyNotice: Locator;

  constructor(private readonly page: Page) {
    this.items = page.getByRole('listitem');
    this.emptyNotice = page.getByText('Your cart is empty');
  }

  async add(title: string) {
    await this.page.goto('/books');
    await this.page.getByRole('button', { name: `Add ${title}` }).click();
  }

  async remove(title: string) {
    await this.page.getByRole('button', { name: `Remove ${title}` }).click();
  }

  async shows(...titles: string[]) {
    await expect(this.items).toHaveText(titles);
  }
}
