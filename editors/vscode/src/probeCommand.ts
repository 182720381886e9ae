/** The command line that probes one test. Free of the `vscode` module, so that it can be tested. */

import * as path from "node:path";

/** As the server lists it. Lines count from 0. */
export interface TestLines {
  line: number;
  endLine: number;
}

export interface CommandLine {
  command: string;
  args: string[];
  cwd: string;
}

/** No shell reads it, so nothing in a path needs quoting. */
export function probeCommand(command: string, cwd: string, file: string, line: number): CommandLine {
  // With the dot, a name that begins with a dash is no option.
  const args = ["probe", `.${path.sep}${path.relative(cwd, file)}:${line + 1}`];
  // VS Code expands `${…}` in a task, may run a command to do so, and has no escape for it.
  if ([command, cwd, ...args].some((part) => part.includes("${"))) {
    throw new Error('VS Code cannot run a path with "${" in it. Run "suitewise probe" yourself.');
  }
  return { command, args, cwd };
}

/** The place in `tests` of the one at a line, or -1. A test may begin where the last one ends. */
export function indexAt(tests: readonly TestLines[], line: number): number {
  const beginning = tests.findIndex((test) => test.line === line);
  if (beginning >= 0) return beginning;
  return tests.findIndex((test) => test.line <= line && line <= test.endLine);
}
