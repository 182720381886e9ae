// What suitewise asks of this run, and the way to tell it what happened.
const fs = require("node:fs");
const path = require("node:path");
const { fileURLToPath } = require("node:url");

/**
 * What is done to one test. A call is named by its key: see calls.cjs.
 * @typedef {object} Order
 * @property {boolean} slow Holds its requests back and throttles its browser.
 * @property {string[]} leave_out The calls to leave out.
 * @property {boolean} every_time Leaves out each call at their places, as they are retried.
 * @property {number} give_up_after Milliseconds that the test may go on for after that.
 * @property {number} patience If not zero, a test ends once a call has hung this long with no request.
 * @property {number} time_limit If not zero, it stands in for a slowed test's own.
 * @property {string[]} hold_longer Calls from which on requests are held longer, until the next read.
 * @property {string | null} wait_before A call before which the application may catch up.
 * @property {string | null} wait_after
 * @property {boolean} stretch Lets each sleep last until the application has caught up.
 * @property {number | null} watch A sleep at whose start and end the page is described.
 *
 * @typedef {object} Plan
 * @property {string} playwright The entry point of the project's own test runner.
 * @property {string} events The folder to write to.
 * @property {Record<string, string>} sources The text to run in place of each of these files.
 * @property {Record<string, Order>} orders By the id of the test.
 * @property {string[]} methods Playwright's methods whose calls are recorded.
 * @property {string[]} navigations
 * @property {string[]} hasty Those that read the page or leave it.
 * @property {{ hold: number, longer: number, lag: number, throttle: number, factor: number, extra: number } | null} slowed
 * @property {boolean} has_sleeps Whether what happens in each sleep is wanted.
 */

/** @type {Plan} */
const plan = JSON.parse(fs.readFileSync(process.env.SUITEWISE_PLAN ?? "", "utf8"));
const log = path.join(plan.events, `${process.pid}.jsonl`);
const FRAME = /^\s*at (?:async )?(?:.*? \()?(.+?):(\d+):(\d+)\)?$/gm;

/** @param {string} type @param {object} facts */
function record(type, facts) {
  fs.appendFileSync(log, `${JSON.stringify({ type, ...facts })}\n`);
}

/** @returns {typeof import("@playwright/test")} */
function playwright() {
  return require(plan.playwright);
}

/** The test that this worker is running, if any. */
function running() {
  try {
    return playwright().test.info();
  } catch {
    return undefined;
  }
}

/** @returns {Partial<Order>} */
function order() {
  return plan.orders[running()?.testId ?? ""] ?? {};
}

/**
 * Gives a function that records facts about the test that is running now, also after its end.
 * @returns {(type: string, facts: object) => void}
 */
function recorder() {
  const info = running();
  return (type, facts) => {
    if (info && !info.retry && info.testId in plan.orders) {
      record(type, { test: info.testId, ...facts });
    }
  };
}

/**
 * The places in a stack, innermost first, without the preload's own.
 * @param {string | undefined} stack
 * @returns {[file: string, line: number, column: number][]}
 */
function framesOf(stack = "") {
  return [...stack.matchAll(FRAME)].flatMap(([, place = "", line, column]) => {
    const file = place.startsWith("file:") ? fileURLToPath(place) : place;
    return path.dirname(file) === __dirname ? [] : [[file, Number(line), Number(column)]];
  });
}

/**
 * A time limit, grown to match a slowed run. Zero stands for no limit.
 * @template T
 * @param {T} limit
 */
function grown(limit) {
  if (!plan.slowed || typeof limit !== "number" || !limit) return limit;
  return Math.max(limit * plan.slowed.factor, limit + plan.slowed.extra);
}

module.exports = { plan, record, recorder, playwright, running, order, framesOf, grown };
