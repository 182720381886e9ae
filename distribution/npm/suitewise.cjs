#!/usr/bin/env node
// Runs the program from this platform's package, and ends as it ends.
"use strict";

const { spawn } = require("node:child_process");
const { signals } = require("node:os").constants;
const { isatty } = require("node:tty");

const FAILED = 2;
const platform = `${process.platform}-${process.arch}`;

/** @param {string} cause @returns {never} */
function fail(cause) {
  console.error(`suitewise: ${cause}`);
  process.exit(FAILED);
}

function program() {
  const suffix = process.platform === "win32" ? ".exe" : "";
  try {
    return require.resolve(`@suitewise/${platform}/bin/suitewise${suffix}`);
  } catch {
    const { version } = require("../package.json");
    return fail(
      `the program for ${platform} is not installed; ` +
        `install the file suitewise-${platform}-${version}.tgz as an optional dependency`,
    );
  }
}

// Listening comes first, so that no signal can end this process and leave the program running.
for (const signal of /** @type {const} */ (["SIGINT", "SIGTERM", "SIGHUP"])) {
  process.on(signal, () => {
    // A terminal sends Ctrl-C to the program too, and a second one would cut its clean-up short.
    if (signal !== "SIGINT" || ![0, 1, 2].some(isatty)) child.kill(signal);
  });
}

const child = spawn(program(), process.argv.slice(2), { stdio: "inherit" });
child.on("error", (error) => fail(`the program does not start: ${error.message}`));
child.on("exit", (code, signal) => {
  // Node outlives some signals, such as SIGPIPE. A shell would report this code for them.
  process.exitCode = signal ? 128 + signals[signal] : (code ?? FAILED);
  if (signal) process.removeAllListeners(signal).kill(process.pid, signal);
});
