// Stands in for the project's reporters, so that none of them writes over an earlier report.
const path = require("node:path");
const { plan, record, framesOf } = require("./plan.cjs");

/** @import * as api from "@playwright/test/reporter" */

/** @param {api.TestStep | undefined} step @returns {boolean} */
function isInHook(step) {
  return step !== undefined && (step.category === "hook" || isInHook(step.parent));
}

/** @param {api.TestError} error */
function described(error) {
  return { message: error.message ?? error.value ?? "", frames: framesOf(error.stack) };
}

/** @implements {api.Reporter} */
class Reporter {
  printsToStdio() {
    return true;
  }

  /** @param {api.FullConfig} config @param {api.Suite} suite */
  onBegin(config, suite) {
    const serving = config.projects.flatMap((one) => [...one.dependencies, one.teardown]);
    for (const test of suite.allTests()) {
      const project = test.parent.project()?.name ?? "";
      const { file, line } = test.location;
      record("case", { id: test.id, file, line, project, is_setup: serving.includes(project) });
    }
  }

  /** @param {api.TestCase} test @param {api.TestResult} result @param {api.TestStep} step */
  onStepEnd(test, result, step) {
    const { location, parent } = step;
    // The calls that the preload makes, and those that it records itself, seem to come from it.
    if (!location || path.dirname(location.file) === __dirname) return;
    const isAttempt = JSON.stringify(parent?.location) === JSON.stringify(location);
    if (result.retry || isAttempt || !(test.id in plan.orders)) return;
    const start = step.startTime.getTime();
    record("step", {
      test: test.id,
      frames: [[location.file, location.line, location.column]],
      start,
      end: start + step.duration,
      failed: Boolean(step.error),
      is_check: step.category === "expect",
      in_hook: isInHook(step),
    });
  }

  /** @param {api.TestCase} test @param {api.TestResult} result */
  onTestEnd(test, result) {
    if (result.retry) return;
    const { status, errors } = result;
    record("result", {
      test: test.id,
      start: result.startTime.getTime(),
      status,
      expected: test.expectedStatus,
      errors: errors.map(described),
    });
  }

  /** @param {api.TestError} error */
  onError(error) {
    record("error", described(error));
  }
}

module.exports = Reporter;
