// Called from the changed sources around each fixed sleep, to see what happens during it.
const { plan, recorder, order } = require("./plan.cjs");
const { answerTo, currentPage } = require("./pages.cjs");
const { caughtUp, holdingAll, outlasted } = require("./requests.cjs");

const PATIENCE = 5000;

/** Runs in the page. Focus and hover change classes and styles, so those do not count. */
function watchInPage() {
  const now = performance.now.bind(performance);
  let changed = now();
  const isLook = /^(class|style|data-.*)$/;
  new MutationObserver((changes) => {
    if (changes.some((change) => !isLook.test(change.attributeName ?? ""))) changed = now();
  }).observe(document, { subtree: true, childList: true, characterData: true, attributes: true });
  Object.defineProperty(globalThis, "__suitewiseStillFor", { value: () => now() - changed });
}

/** @param {import("@playwright/test").BrowserContext} context */
async function watchChanges(context) {
  await context.addInitScript(watchInPage);
}

async function describePage() {
  const page = currentPage();
  if (!page) return undefined;
  const path = new URL(page.url()).pathname;
  const outline = await answerTo(page.locator("body").ariaSnapshot({ timeout: PATIENCE }), PATIENCE);
  return { path, outline };
}

/** @param {number} id @param {() => Promise<unknown>} sleep */
async function slept(id, sleep) {
  const [asked, record, start] = [order(), recorder(), Date.now()];
  const before = asked.watch === id ? await holdingAll(describePage()) : undefined;
  await (asked.stretch ? sleep().then(() => caughtUp()) : outlasted(sleep()));
  if (!plan.has_sleeps) return;
  const after = asked.watch === id ? await describePage() : undefined;
  const asking = currentPage()?.evaluate("globalThis.__suitewiseStillFor?.()");
  const still = asking && (await answerTo(asking));
  const end = Date.now();
  const changed = typeof still === "number" ? end - still : end;
  record("sleep", { id, start, end, changed, before, after });
}

/** @param {number} id Stands where a sleep was, to show that the changed source is what ran. */
function replaced(id) {
  recorder()("sleep", { id, start: Date.now(), end: Date.now(), replaced: true });
}

module.exports = { watchChanges, slept, replaced };
