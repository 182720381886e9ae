// Records the calls that a test makes, and leaves one out or waits at one where that is ordered.
//
// A call's key is its method, the lines of its stack, and how often the test has come there.
const path = require("node:path");
const { plan, recorder, running, order, framesOf, grown } = require("./plan.cjs");
const { caughtUp, during, holdLonger, quietFor } = require("./requests.cjs");
const { throttle, use } = require("./pages.cjs");
const { replaceMethod } = require("./wrapping.cjs");

/** @import { TestInfo } from "@playwright/test" */

const PLAYWRIGHT = /[\\/]playwright(-core)?[\\/]lib[\\/]/;
const LIBRARY = /[\\/]node_modules[\\/]/;

/** @type {WeakMap<TestInfo, { start: number, visits: Map<string, number>, limit?: number }>} */
const states = new WeakMap();

/** @param {TestInfo} info Also grows the test's time limit, again if it has set another. */
function stateOf(info) {
  const state = states.get(info) ?? { start: Date.now(), visits: new Map(), limit: undefined };
  states.set(info, state);
  const { slow, time_limit } = order();
  if (slow && state.limit !== info.timeout) {
    info.setTimeout((state.limit = time_limit || grown(info.timeout)));
  }
  return state;
}

/**
 * An action has no time limit by default, so a click on what has gone would use up the grown test's.
 * @param {TestInfo} info @param {number} patience
 */
function giveUpWhenStuck(info, patience) {
  const start = Date.now();
  const watch = setInterval(() => {
    if (Math.min(Date.now() - start, quietFor()) < patience) return;
    clearInterval(watch);
    if (running() !== info) return;
    const state = stateOf(info);
    info.setTimeout((state.limit = Date.now() - state.start));
  }, 250);
  return watch.unref();
}

/** @param {string} name @param {() => any} call @param {any} self @param {any[]} args */
function recorded(name, call, self, args) {
  const info = running();
  const stack = framesOf(new Error().stack);
  if (!info || PLAYWRIGHT.test(stack[0]?.[0] ?? "")) return call();
  const frames = stack.filter(([file]) => path.isAbsolute(file) && !LIBRARY.test(file));
  const place = [name, ...frames.map(([file, line]) => `${file}:${line}`)].join(" ");
  const state = stateOf(info);
  state.visits.set(place, (state.visits.get(place) ?? 0) + 1);
  const key = `${place}#${state.visits.get(place)}`;
  const [asked, record] = [order(), recorder()];
  const facts = { name, key, frames, start: Date.now(), trial: args.at(-1)?.trial === true };
  // Loading a page is most of the work of a short test, and the test waits for it anyway.
  const isLoading = plan.navigations.includes(name);
  const isRead = plan.hasty.includes(name) && !isLoading;
  use(self);
  if (asked.hold_longer?.includes(key)) holdLonger(info);
  else if (isRead || isLoading) holdLonger(undefined);

  const isMeant = (/** @type {string} */ each) =>
    asked.every_time ? each.startsWith(`${place}#`) : each === key;
  if (asked.leave_out?.some(isMeant)) {
    record("left out", {});
    // This spares a sound test the wait for its full time limits. Clean-up has time of its own.
    const limit = Date.now() - state.start + (asked.give_up_after ?? 0);
    if (!info.timeout || limit < info.timeout) info.setTimeout(limit);
    return Promise.resolve(name === "selectOption" ? [] : undefined);
  }
  if (name === "url") {
    record("call", { ...facts, end: facts.start });
    return call();
  }
  return (async () => {
    if (asked.wait_before === key) await caughtUp(true);
    if (plan.slowed && !isRead) await throttle(Boolean(asked.slow) && !isLoading);
    const start = Date.now();
    const watch = asked.patience ? giveUpWhenStuck(info, asked.patience) : undefined;
    let failed = true;
    try {
      const result = await during(call(), plan.hasty.includes(name));
      failed = false;
      return result;
    } finally {
      clearInterval(watch);
      record("call", { ...facts, start, end: Date.now(), failed });
      // Waiting for the browser's answer would give the page the time that the test does not.
      if (plan.slowed && !isRead) void throttle(Boolean(asked.slow));
      if (asked.wait_after === key) await caughtUp(true);
    }
  })();
}

/** @param {object} object One of Playwright's, which stands for its whole class. */
function recordCalls(object) {
  for (const name of plan.methods) {
    replaceMethod(object, name, "record", (call, self, args) => recorded(name, call, self, args));
  }
}

module.exports = { recordCalls };
