import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { test as base, type Page } from "@playwright/test";

declare function onReply(): void;

export class OrderPage {
  constructor(private readonly page: Page) {}

  async save() {
    await this.page.getByRole("button", { name: "Save" }).click();
  }
}

export const test = base.extend<{ order: OrderPage }>({
  page: async ({ page }, use, { project }) => {
    await page.goto(`${pathToFileURL(join(__dirname, "order.html"))}?${project.name}`);
    // Playwright calls this only from a step that waits. So the slow page answers every test that
    // waits for it and none that does not, and no clock decides a race.
    await page.addLocatorHandler(page.getByRole("progressbar"), () =>
      page.evaluate(() => onReply()),
    );
    await use(page);
  },
  order: async ({ page }, use) => {
    await use(new OrderPage(page));
  },
});

export { expect } from "@playwright/test";
