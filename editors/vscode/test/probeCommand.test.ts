import assert from "node:assert/strict";
import * as path from "node:path";
import { test } from "node:test";
import { indexAt, probeCommand } from "../src/probeCommand";

const SHOP = path.resolve("my shop");

void test("a path is one argument, as it is written, and never an option", () => {
  for (const name of ["it's $(a) `b` & \"c\" é.spec.ts", "--fix.spec.ts"]) {
    assert.deepEqual(probeCommand("suitewise", SHOP, path.join(SHOP, name), 2), {
      command: "suitewise",
      args: ["probe", `.${path.sep}${name}:3`],
      cwd: SHOP,
    });
  }
});

void test("a path that VS Code would expand is refused", () => {
  const odd = path.join(SHOP, "${env:HOME}");
  for (const [command, cwd, file] of [
    [odd, SHOP, path.join(SHOP, "a.spec.ts")],
    ["suitewise", odd, path.join(odd, "a.spec.ts")],
    ["suitewise", SHOP, `${odd}.spec.ts`],
  ] as const) {
    assert.throws(() => probeCommand(command, cwd, file, 0), /cannot run a path/);
  }
});

void test("a line belongs to the test that begins on it, else to the one around it", () => {
  const tests = [
    { line: 2, endLine: 4 },
    { line: 4, endLine: 6 },
  ];
  assert.deepEqual(
    [1, 2, 3, 4, 6, 7].map((line) => indexAt(tests, line)),
    [-1, 0, 0, 1, 1, -1],
  );
});
