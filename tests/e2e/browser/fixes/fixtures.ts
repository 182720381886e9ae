import { readFileSync } from "node:fs";
import { join } from "node:path";
import { type BrowserContext, test as base } from "@playwright/test";

const shop = readFileSync(join(__dirname, "shop.html"), "utf8");

export const test = base.extend<object, { shared: BrowserContext }>({
  // A new context or page costs more than most of these tests.
  shared: [
    async ({ browser }, use) => {
      const context = await browser.newContext({ baseURL: "http://127.0.0.1:9999" });
      await context.route("**/*", (route) => route.fulfill({ contentType: "text/html", body: shop }));
      await use(context);
    },
    { scope: "worker" },
  ],
  page: async ({ shared }, use, info) => {
    // A failure that was announced does not make Playwright start a new browser.
    const isToFail = info.project.name === "red";
    info.fail(isToFail);
    const page = shared.pages()[0] ?? (await shared.newPage());
    await page.goto("/", { timeout: 0 });
    page.setDefaultTimeout(isToFail ? 1000 : 15_000);
    await use(page);
    // Only a test that passes leaves nothing running, so that its page can serve the next.
    await (isToFail || info.errors.length ? page.close() : page.unrouteAll());
  },
});

// A focused test of the corpus must not keep the others from running.
Object.assign(test, { only: test });

export { expect } from "@playwright/test";
