// The pages that a test works with, and the speed of their processor.
const { plan } = require("./plan.cjs");

/** @import { CDPSession, Page } from "@playwright/test" */

const THROTTLED_FOR = 500;

/** @type {Page | undefined} */
let latest;
/** @type {WeakMap<Page, { session: Promise<CDPSession>, rate: number, end?: NodeJS.Timeout }>} */
const throttled = new WeakMap();

/** @param {any} object A page, something that belongs to one, or something else of Playwright's. */
function use(object) {
  if (typeof object.mainFrame === "function") latest = object;
  else if (typeof object.page === "function") latest = object.page();
}

/** The page that the test used last. */
function currentPage() {
  return latest?.isClosed() ? undefined : latest;
}

/**
 * The result of a question to the browser, or none: an open dialog blocks a page, and it may close.
 * @template T
 * @param {Promise<T>} question
 * @returns {Promise<T | undefined>}
 */
function answerTo(question, patience = 1000) {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, patience, undefined);
    question.then(resolve, () => resolve(undefined)).finally(() => clearTimeout(timer));
  });
}

/**
 * Slows the page for the moment in which a test can get ahead of it. Throttling keeps a core busy,
 * which would only add cost while the test waits. It does nothing outside Chromium.
 * @param {boolean} isOn
 */
async function throttle(isOn, page = currentPage()) {
  if (!page) return;
  const rate = isOn && plan.slowed ? plan.slowed.throttle : 1;
  const before = throttled.get(page);
  clearTimeout(before?.end);
  if (!before && !isOn) return;
  const session = before?.session ?? page.context().newCDPSession(page);
  const end = isOn ? setTimeout(throttle, THROTTLED_FOR, false, page).unref() : undefined;
  throttled.set(page, { session, rate, end });
  if (rate === before?.rate) return;
  await answerTo(session.then((cdp) => cdp.send("Emulation.setCPUThrottlingRate", { rate })));
}

module.exports = { use, currentPage, answerTo, throttle };
