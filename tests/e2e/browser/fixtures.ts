import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { test as base, expect, type Page } from "@playwright/test";

declare function onReply(): void;
declare function onLook(): void;

const READS = ["count", "isVisible", "textContent"] as const;

/** The address of one of the pages here, in the state that the project is named for. */
export function address(file: string) {
  return `${pathToFileURL(join(__dirname, file))}?${base.info().project.name}`;
}

/** As for `expect` in the config: on the broken page, no wait would be long enough. */
export function patience() {
  return base.info().project.name === "broken" ? 200 : 60_000;
}

export class OrderPage {
  constructor(private readonly page: Page) {}

  async save() {
    await this.page.getByRole("button", { name: "Save" }).click();
  }

  async hasSaved() {
    const status = this.page.getByRole("status");
    return await status.isVisible();
  }

  async total() {
    const text = await this.page.getByTestId("total").textContent();
    return Number(text);
  }

  async expectOnlyBooks() {
    for (const item of await this.page.getByRole("listitem").all()) {
      await expect(item).toHaveText("Book");
    }
  }
}

/** `expect.poll` calls no locator handler, so a reply also arrives just after a read. */
function replyAfterReads(page: Page) {
  const locators = Object.getPrototypeOf(page.locator("html"));
  const originals = Object.fromEntries(READS.map((name) => [name, locators[name]]));
  for (const name of READS) {
    locators[name] = async function (...args: unknown[]) {
      const value = await originals[name].apply(this, args);
      await page.evaluate(() => document.querySelector("progress:not([hidden])") && onReply());
      return value;
    };
  }
  return () => Object.assign(locators, originals);
}

export const test = base.extend<{ order: OrderPage }>({
  page: async ({ page }, use, info) => {
    await page.goto(address("order.html"));
    // Playwright calls these only from a step that waits. So the slow page answers every test that
    // waits for it and none that does not, and no clock decides a race.
    await page.addLocatorHandler(page.getByRole("progressbar"), () =>
      page.evaluate(() => onReply()),
    );
    await page.addLocatorHandler(page.getByTestId("blank"), () => page.evaluate(() => onLook()), {
      noWaitAfter: true,
    });
    const restore = info.project.name === "slow" ? replyAfterReads(page) : undefined;
    await use(page);
    restore?.();
    // The report keeps the real status. An unexpected one would cost a new browser.
    info.expectedStatus = info.status!;
  },
  order: async ({ page }, use) => {
    await use(new OrderPage(page));
  },
});

export { expect };
