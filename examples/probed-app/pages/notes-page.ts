import { expect, type Locator, type Page } from '@playwright/test';

export class NotesPage {
  readonly page: Page;
  readonly notes: Locator;

  constructor(page: Page) {
    this.page = page;
    this.notes = page.getByRole('listitem');
  }

  async open() {
    await this.page.goto('/');
    await expect(this.notes).toHaveCount(2);
  }

  async add(note: string) {
    await this.page.getByLabel('Note').fill(note);
    await this.page.getByRole('button', { name: 'Add' }).click();
  }

  async clear() {
    await this.page.getByRole('button', { name: 'Clear' }).click();
    await this.page.waitForTimeout(1500);
  }
}
