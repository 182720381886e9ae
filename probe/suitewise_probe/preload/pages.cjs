// The pages that a test works with, and the speed of their processor.
const { plan } = require("./plan.cjs");

/** @import { CDPSession, Page } from "@playwright/test" */

/** @type {Page | undefined} */
let latest;
/** @type {WeakMap<Page, { session: Promise<CDPSession>, rate: number }>} */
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

/** @param {boolean} isOn Only Chromium can be throttled; in the others this does nothing. */
async function throttle(isOn) {
  const page = currentPage();
  const rate = isOn && plan.slowed ? plan.slowed.throttle : 1;
  if (!page || rate === (throttled.get(page)?.rate ?? 1)) return;
  const session = throttled.get(page)?.session ?? page.context().newCDPSession(page);
  throttled.set(page, { session, rate });
  await answerTo(session.then((cdp) => cdp.send("Emulation.setCPUThrottlingRate", { rate })));
}

module.exports = { use, currentPage, answerTo, throttle };
