import assert from "node:assert/strict";
import * as fs from "node:fs";
import * as os from "node:os";
import * as path from "node:path";
import { after, test } from "node:test";
import { locateServer, type Surroundings } from "../src/locate";

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "suitewise-"));
after(() => {
  fs.rmSync(scratch, { recursive: true });
});

/** A machine with these programs, a workspace in `project`, and `usr/bin` on PATH. */
function machine(...programs: string[]) {
  const root = fs.mkdtempSync(path.join(scratch, "machine-"));
  const at = (name: string) => path.join(root, name);
  const made = (name: string) => {
    fs.mkdirSync(path.dirname(at(name)), { recursive: true });
    return at(name);
  };
  for (const program of programs) fs.writeFileSync(made(program), "", { mode: 0o755 });
  const locate = (changes: Partial<Surroundings> = {}) =>
    locateServer({
      setting: {},
      folders: [at("project")],
      trusted: true,
      home: at("home"),
      env: { PATH: at("usr/bin") },
      platform: "linux",
      arch: "x64",
      extension: at("extension"),
      ...changes,
    });
  return {
    at,
    locate,
    link(name: string, target: string) {
      fs.symlinkSync(at(target), made(name));
    },
    /** The program's path from the machine's root, or else the problem. */
    find(changes: Partial<Surroundings> = {}) {
      const located = locate(changes);
      return "problem" in located ? located.problem : path.relative(root, located.command);
    },
  };
}

const GLOBAL = "usr/bin/suitewise";
const BUNDLED = "extension/program/suitewise";
const LOCAL = "project/.venv/bin/suitewise";

test("the usual places are searched in order", () => {
  const places = [
    "project/node_modules/@suitewise/linux-x64/bin/suitewise",
    "project/node_modules/.bin/suitewise",
    LOCAL,
    "project/venv/bin/suitewise",
    "second/.venv/bin/suitewise",
    "active/bin/suitewise",
    "conda/bin/suitewise",
    GLOBAL,
    "home/.local/bin/suitewise",
    BUNDLED,
  ];
  const here = machine(...places);
  const surroundings = {
    folders: [here.at("project"), here.at("second")],
    env: {
      PATH: here.at("usr/bin"),
      VIRTUAL_ENV: here.at("active"),
      CONDA_PREFIX: here.at("conda"),
    },
  };
  for (const place of places) {
    assert.equal(here.find(surroundings), place);
    fs.rmSync(here.at(place));
  }
  assert.match(here.find(surroundings), /nor on PATH/);
});

test("under pnpm the program is beside the launcher's real folder, and needs trust", () => {
  const program = "store/node_modules/@suitewise/linux-x64/bin/suitewise";
  const here = machine(program, "store/node_modules/suitewise/package.json", BUNDLED);
  here.link("project/node_modules/suitewise", "store/node_modules/suitewise");
  assert.equal(here.find(), program);
  assert.equal(here.find({ trusted: false }), BUNDLED);
});

test("a single file with no folder open uses PATH", () => {
  const here = machine(GLOBAL);
  assert.deepEqual(here.locate({ folders: [] }), {
    command: here.at(GLOBAL),
    cwd: here.at("home"),
  });
});

test("a folder, a dead link and a file that cannot be run are passed over", () => {
  const here = machine(GLOBAL, `${LOCAL}/inner`, "project/venv/bin/suitewise");
  fs.chmodSync(here.at("project/venv/bin/suitewise"), 0o644);
  here.link("active/bin/suitewise", "gone");
  assert.equal(
    here.find({ env: { PATH: here.at("usr/bin"), VIRTUAL_ENV: here.at("active") } }),
    GLOBAL,
  );
});

test("on Windows the program is Scripts/suitewise.exe", () => {
  const here = machine(LOCAL, "project/.venv/Scripts/suitewise.exe");
  assert.equal(here.find({ platform: "win32" }), "project/.venv/Scripts/suitewise.exe");
});

test("the setting takes a path or a name, and wins over the usual places", () => {
  const here = machine(LOCAL, "opt/sw", "home/bin/sw", "project/my tools/sw", "usr/bin/sw");
  const find = (user: string) => here.find({ setting: { user } });
  assert.equal(find(here.at("opt/sw")), "opt/sw");
  assert.equal(find("~/bin/sw"), "home/bin/sw");
  assert.equal(find("my tools/sw"), "project/my tools/sw");
  assert.equal(find("${workspaceFolder}/my tools/sw"), "project/my tools/sw");
  assert.equal(find("sw"), "usr/bin/sw");
});

test("a setting that names nothing is reported, not replaced", () => {
  assert.match(
    machine(GLOBAL).find({ setting: { user: "tools/typo" } }),
    /"tools\/typo", names no/,
  );
});

test("the workspace's setting counts only when it is trusted", () => {
  const here = machine(GLOBAL, "opt/theirs", "opt/mine");
  const workspace = here.at("opt/theirs");
  const setting = { workspace, user: here.at("opt/mine") };
  assert.equal(here.find({ setting }), "opt/theirs");
  assert.equal(here.find({ setting, trusted: false }), "opt/mine");
  assert.equal(here.find({ setting: { workspace }, trusted: false }), GLOBAL);
});

test("untrusted: the workspace's environment is passed over, however it is reached", () => {
  const here = machine(LOCAL, GLOBAL);
  const PATH = [here.at("project/.venv/bin"), here.at("usr/bin")].join(path.delimiter);
  const env = { PATH, VIRTUAL_ENV: here.at("project/.venv") };
  assert.equal(here.find({ env, trusted: false }), GLOBAL);
});

test("untrusted: with only the workspace's program, the problem is trust", () => {
  const here = machine(LOCAL);
  assert.match(here.find({ trusted: false }), /until you trust/);
  assert.match(
    here.find({ trusted: false, setting: { user: ".venv/bin/suitewise" } }),
    /until you trust/,
  );
});

test("untrusted: links out of the workspace and into it are passed over", () => {
  const outwards = machine("opt/other");
  outwards.link(LOCAL, "opt/other");
  assert.equal(outwards.find(), LOCAL);
  assert.match(outwards.find({ trusted: false }), /until you trust/);

  const inwards = machine("project/tool");
  inwards.link(GLOBAL, "project/tool");
  assert.equal(inwards.find(), GLOBAL);
  assert.match(inwards.find({ trusted: false }), /until you trust/);
});

test("untrusted: a neighbour whose name starts like the workspace's is outside it", () => {
  const here = machine("project-tools/suitewise");
  assert.equal(
    here.find({ trusted: false, env: { PATH: here.at("project-tools") } }),
    "project-tools/suitewise",
  );
});

test("the server starts in the workspace only when it is trusted", () => {
  const here = machine(GLOBAL);
  const command = here.at(GLOBAL);
  assert.deepEqual(here.locate(), { command, cwd: here.at("project") });
  assert.deepEqual(here.locate({ trusted: false }), { command, cwd: here.at("home") });
});

test("relative entries on PATH are ignored", () => {
  const here = machine(GLOBAL);
  assert.match(here.find({ env: { PATH: path.relative(".", here.at("usr/bin")) } }), /nor on PATH/);
});
