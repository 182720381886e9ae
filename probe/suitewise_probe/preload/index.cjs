// Loaded with `node --require` into Playwright's runner, whose workers inherit the flag.
// The web server and other programs that it starts do not.
const fs = require("node:fs");
const { fileURLToPath } = require("node:url");
const { isMainThread } = require("node:worker_threads");
const { plan, grown } = require("./plan.cjs");
const sleeps = require("./sleeps.cjs");

const DEFAULT_EXPECT_TIMEOUT = 5000;

/** Lets Playwright compile changed sources while the files stay as they are. */
function serveSources() {
  const read = fs.readFileSync;
  /** @param {fs.PathOrFileDescriptor} file @param {any} options */
  const serve = (file, options) => {
    const name = file instanceof URL ? fileURLToPath(file) : file;
    const isChanged = typeof name === "string" && Object.hasOwn(plan.sources, name);
    return read((isChanged && plan.sources[name]) || file, options);
  };
  Object.assign(fs, { readFileSync: serve });
}

/**
 * A config or one of its projects, with grown time limits. calls.cjs grows those of whole tests.
 * @param {any} config
 * @returns {any}
 */
function withGrownLimits(config, isProject = false) {
  const result = { ...config, use: { ...config.use } };
  for (const limit of ["actionTimeout", "navigationTimeout"]) {
    if (limit in result.use) result.use[limit] = grown(result.use[limit]);
  }
  // A project with no `expect` of its own has the config's.
  if (config.expect || !isProject) {
    const { timeout = DEFAULT_EXPECT_TIMEOUT, toPass } = config.expect ?? {};
    result.expect = { ...config.expect, timeout: grown(timeout) };
    if (toPass) result.expect.toPass = { ...toPass, timeout: grown(toPass.timeout) };
  }
  if (config.projects) {
    result.projects = config.projects.map((/** @type {any} */ one) => withGrownLimits(one, true));
  }
  return result;
}

/** The pipe closes when suitewise wants the run stopped, and also when it is killed. */
function stopWithSuitewise() {
  process.stdin.on("end", () => {
    if (!process.emit("SIGINT", "SIGINT")) process.exit(130);
  });
  process.stdin.resume().unref();
}

serveSources();
Object.assign(globalThis, { __suitewise: { ...sleeps, grown, withGrownLimits } });
if (isMainThread && process.send) {
  require("./browsers.cjs").follow();
} else if (isMainThread && !process.env.SUITEWISE_STARTED) {
  process.env.SUITEWISE_STARTED = "1";
  stopWithSuitewise();
}
