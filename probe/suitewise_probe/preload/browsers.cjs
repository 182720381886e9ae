// Follows every browser, context and page that a worker opens, by whichever public way.
const { plan, playwright, grown } = require("./plan.cjs");
const { recordCalls } = require("./calls.cjs");
const { idle, watchRequests } = require("./requests.cjs");
const { watchChanges } = require("./sleeps.cjs");
const { replaceMethod } = require("./wrapping.cjs");

/** @import { Browser, BrowserContext, Page } from "@playwright/test" */

/** @type {WeakSet<BrowserContext>} */
const followed = new WeakSet();

/**
 * Hands what a method resolves to over to `visit`, before the caller gets it.
 * @param {object} object @param {string} name @param {(result: any) => unknown} visit
 */
function after(object, name, visit) {
  replaceMethod(object, name, "after", async (call) => {
    const result = await call();
    await visit(result);
    return result;
  });
}

/** @param {object} owner */
function growDefaultLimits(owner) {
  for (const name of ["setDefaultTimeout", "setDefaultNavigationTimeout"]) {
    replaceMethod(owner, name, "limit", (call, _, [limit]) => call(grown(limit)));
  }
}

/** @param {Page} page Makes a wait for `networkidle` count the held requests too. */
function includeHeldRequests(page) {
  for (const name of [...plan.navigations, "waitForLoadState", "waitForURL", "waitForNavigation"]) {
    replaceMethod(page, name, "idle", (call, self, args) => {
      const isForIdle = args.some((arg) => (arg?.waitUntil ?? arg) === "networkidle");
      if (!isForIdle) return call();
      return call().then((/** @type {unknown} */ result) => idle(self).then(() => result));
    });
  }
}

/** @param {Page} page */
function followPage(page) {
  const { keyboard, mouse, touchscreen } = page;
  if (plan.slowed) includeHeldRequests(page);
  [page, page.mainFrame(), page.locator("html"), keyboard, mouse, touchscreen].forEach(recordCalls);
  for (const name of ["$", "waitForSelector"]) {
    after(page, name, (handle) => handle && recordCalls(handle));
  }
  growDefaultLimits(page);
}

/** @param {BrowserContext} context */
async function followContext(context) {
  if (followed.has(context)) return;
  followed.add(context);
  context.pages().forEach(followPage);
  context.on("page", followPage);
  recordCalls(context.request);
  growDefaultLimits(context);
  await watchRequests(context);
  if (plan.has_sleeps) await watchChanges(context);
}

/** @param {Browser} browser */
async function followBrowser(browser) {
  after(browser, "newContext", followContext);
  after(browser, "newPage", (page) => {
    followPage(page);
    return followContext(page.context());
  });
  await Promise.all(browser.contexts().map(followContext));
}

function follow() {
  // The three kinds of browser share one prototype.
  const { chromium, request } = playwright();
  for (const name of ["launch", "connect", "connectOverCDP"]) after(chromium, name, followBrowser);
  after(chromium, "launchPersistentContext", followContext);
  after(request, "newContext", recordCalls);
}

module.exports = { follow };
