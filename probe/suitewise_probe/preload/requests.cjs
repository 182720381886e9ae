// Records the application's requests, and in a slowed run holds each back before it is sent.
//
// It wraps `fetch` and `XMLHttpRequest` in the page. A route would miss what a service worker
// answers, and would come after the test's own routes.
const { setTimeout: pause } = require("node:timers/promises");
const { plan, recorder, running, order } = require("./plan.cjs");

/** @import { BrowserContext, Frame, Page, TestInfo } from "@playwright/test" */
/** @typedef {{ kind: "start" | "end" | "loaded", id?: string, method?: string, url?: string }} News */

const QUIET = 300;
const LEAST_WAIT = 1000;
const LONGEST_LOOK = 2000;
const LONGEST_SLEEP = 5000;
const LONGEST_WAIT = 15000;
// What Playwright means by `networkidle`.
const IDLE = 500;

/** @type {Map<string, { frame: Frame, record: ReturnType<typeof recorder> }>} */
const underWay = new Map();
let lastNews = 0;
/** @type {{ done: Promise<void>, isHasty: boolean } | undefined} */
let inFlight;
/** @type {Promise<unknown>} */
let gate = Promise.resolve();
/** @type {Promise<unknown> | undefined} */
let sleep;
/** @type {TestInfo | undefined} */
let holdsLongerIn;
/** @type {WeakMap<Page, Promise<void>>} */
const idleness = new WeakMap();

/** Runs in the page, before its own scripts and before a fake clock is put in. */
function holdInPage() {
  /** @type {(news: News) => Promise<void>} */
  const tell = (news) => /** @type {any} */ (globalThis).__suitewiseRequest(news).catch(() => {});
  const prefix = Math.random();
  let count = 0;
  /** @param {string} method @param {string | URL} url */
  const start = (method, url) => {
    const id = `${prefix} ${count++}`;
    const news = { id, method: method.toUpperCase(), url: new URL(url, document.baseURI).href };
    return { held: tell({ kind: "start", ...news }), end: () => tell({ kind: "end", id }) };
  };
  void tell({ kind: "loaded" });

  const send = globalThis.fetch;
  globalThis.fetch = async function fetch(input, init) {
    const request = new Request(input, init);
    // Such a request outlives its page, so holding it would lose what is never lost.
    if (request.keepalive || !request.url.startsWith("http")) return send(request);
    const { held, end } = start(request.method, request.url);
    try {
      await new Promise((resolve) => {
        if (request.signal.aborted) resolve(undefined);
        request.signal.addEventListener("abort", resolve);
        void held.then(resolve);
      });
      return await send(request);
    } finally {
      const told = end();
      if (!request.signal.aborted) await told;
    }
  };

  const { open, send: sendNow, abort } = XMLHttpRequest.prototype;
  /** @type {WeakMap<XMLHttpRequest, { method: string, url: string, release?: () => void }>} */
  const opened = new WeakMap();
  /** @this {XMLHttpRequest} @param {any[]} args */
  XMLHttpRequest.prototype.open = function (...args) {
    const [method, url, isAsync = true] = args;
    if (isAsync) opened.set(this, { method, url });
    else opened.delete(this);
    Reflect.apply(open, this, args);
  };
  /** @param {any} body */
  XMLHttpRequest.prototype.send = function (body) {
    const request = opened.get(this);
    if (!request || request.release) return sendNow.call(this, body);
    const { held, end } = start(request.method, request.url);
    request.release = () => {
      if (opened.get(this) !== request) return void end();
      opened.delete(this);
      this.addEventListener("loadend", end, { once: true });
      sendNow.call(this, body);
    };
    void held.then(() => request.release?.());
  };
  XMLHttpRequest.prototype.abort = function () {
    // Only a request that was sent fires the events that the application expects of an abort.
    const request = opened.get(this);
    request?.release?.();
    if (request) request.release = undefined;
    abort.call(this);
  };
}

/** @param {(frame: Frame) => boolean} isGone Ends the requests of pages that are no more. */
function cutOff(isGone) {
  for (const [id, { frame, record }] of underWay) {
    if (isGone(frame)) {
      underWay.delete(id);
      record("response", { id, time: Date.now(), cut: true });
    }
  }
}

/** Neither the query nor the credentials of an address leave the worker. */
function pathOf(url = "") {
  return new URL(url).pathname;
}

/**
 * On a busy machine the test is slow too, and would not get ahead in a fixed time. So the time
 * counts from the end of the call that led to the request, and a look at the page is let finish.
 * A fixed sleep is outlasted, as it would hide the race that it is there for.
 * @param {{ hold: number, longer: number }} times
 */
async function hold({ hold: time, longer }) {
  const isLonger = holdsLongerIn !== undefined && holdsLongerIn === running();
  const least = pause(isLonger ? longer : time);
  if (await Promise.race([inFlight?.done.then(() => true), pause(time)])) await pause(time);
  await least;
  const longest = pause(LONGEST_SLEEP, false, { ref: false });
  if (sleep && (await Promise.race([sleep.then(() => true), longest]))) await pause(QUIET);
  if (inFlight?.isHasty) await Promise.race([inFlight.done, pause(LONGEST_LOOK)]);
}

/** @param {TestInfo | undefined} info The test whose requests are held longer from now on, or none. */
function holdLonger(info) {
  holdsLongerIn = info;
}

/**
 * Notes the call that the test is in. A hasty one reads the page or leaves it, and waits for nothing.
 * @template T
 * @param {Promise<T>} call @param {boolean} isHasty
 */
function during(call, isHasty) {
  const end = () => void (inFlight === own && (inFlight = undefined));
  /** @type {typeof inFlight} */
  const own = { done: call.then(end, end), isHasty };
  inFlight = own;
  return call;
}

/** @param {Promise<unknown>} asleep Notes the fixed sleep that the test is in. */
async function outlasted(asleep) {
  sleep = asleep.catch(() => {});
  await asleep.finally(() => (sleep = undefined));
}

/**
 * The browser does not know of a held request, and would call the network idle too early. Like
 * Playwright's own, this state comes once for each document.
 * @param {Page} page
 */
async function becomeIdle(page) {
  await page.mainFrame().waitForLoadState("networkidle", { timeout: 0 }).catch(() => {});
  await caughtUp(false, IDLE);
}

/** @param {Page} page */
async function idle(page) {
  await idleness.get(page);
}

/** @param {{ page: Page, frame: Frame }} source @param {News} news */
async function hear({ page, frame }, { kind, id = "", method, url }) {
  if (kind === "loaded") {
    if (order().slow && !frame.parentFrame()) idleness.set(page, becomeIdle(page));
    return cutOff((other) => other === frame || other.isDetached());
  }
  if (!plan.slowed || !(order().slow || underWay.has(id))) return;
  lastNews = Date.now();
  if (kind === "start") {
    const record = recorder();
    underWay.set(id, { frame, record });
    record("request", { id, method, path: pathOf(url), time: Date.now() });
    await hold(plan.slowed);
    await gate;
  } else {
    // The page gets a response later than Playwright does, as it would on a busy machine.
    await pause(plan.slowed.lag);
    underWay.get(id)?.record("response", { id, time: (lastNews = Date.now()), cut: false });
    underWay.delete(id);
  }
}

/** @param {BrowserContext} context */
async function watchRequests(context) {
  if (plan.slowed) {
    await context.exposeBinding("__suitewiseRequest", hear);
    await context.addInitScript(holdInPage);
    context.on("page", (page) => page.on("close", () => cutOff((frame) => frame.page() === page)));
  } else if (plan.has_sleeps) {
    context.on("request", (request) => {
      if (!["fetch", "xhr"].includes(request.resourceType())) return;
      const facts = { method: request.method(), path: pathOf(request.url()), time: Date.now() };
      recorder()("request", { id: String(Math.random()), ...facts });
    });
  }
}

/** The milliseconds since the application last had a request under way. */
function quietFor() {
  return underWay.size ? 0 : Date.now() - lastNews;
}

/** @param {boolean} isPatient Also leaves time for work that is no request. */
async function caughtUp(isPatient = false, quiet = QUIET) {
  const start = Date.now();
  if (isPatient) await pause(LEAST_WAIT);
  while (quietFor() < quiet && Date.now() < start + LONGEST_WAIT) await pause(25);
}

/**
 * No held request is sent until this is done.
 * @template T
 * @param {Promise<T>} work
 */
function holdingAll(work) {
  gate = work;
  return work;
}

module.exports = {
  watchRequests,
  holdLonger,
  during,
  outlasted,
  idle,
  quietFor,
  caughtUp,
  holdingAll,
};
