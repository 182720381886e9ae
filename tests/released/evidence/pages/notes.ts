import type { Page } from '@playwright/test';
export class Notes {
  button;
  constructor(readonly page: Page) {
    this.button = page.getByRole('button');
  }
  async save() {
    // Sends the note.
    await this.button.click();
    await this.page.waitForTimeout(500);
  }
  async unused() {}
}
