import { execFile } from "node:child_process";
import type { Program } from "./locate";

const TIMEOUT_MS = 30_000;

/**
 * Why the program cannot run, if it cannot: say, its Python was removed. The language client would
 * try five times and bury that one line under its own errors.
 */
export function whyBroken({ command, cwd }: Program): Promise<string | undefined> {
  return new Promise((resolve) => {
    execFile(command, ["--version"], { cwd, timeout: TIMEOUT_MS }, (error, _stdout, stderr) => {
      const lastLine = stderr.trim().split("\n").at(-1);
      resolve(error ? `${command} does not run (${lastLine || error.message.trim()}).` : undefined);
    });
  });
}
