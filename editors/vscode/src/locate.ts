/** Decides which `suitewise` program to run. Free of the `vscode` module, so that it can be tested. */

import * as fs from "node:fs";
import * as path from "node:path";

const PROGRAM = "suitewise";
const WORKSPACE_ENVIRONMENTS = [".venv", "venv"];

export interface Surroundings {
  /** `suitewise.path` as the user set it, and as the workspace did. */
  setting: { user?: string; workspace?: string };
  folders: readonly string[];
  trusted: boolean;
  home: string;
  env: Readonly<Record<string, string | undefined>>;
  platform: NodeJS.Platform;
  arch: string;
  /** The extension's own folder. A build for one platform has the program in it. */
  extension: string;
}

export interface Program {
  command: string;
  cwd: string;
}

export type Located = Program | { problem: string };

export function locateServer(here: Surroundings): Located {
  const setting = (here.trusted && here.setting.workspace) || here.setting.user;
  const found = (setting ? named(setting, here) : usualPlaces(here))
    .flatMap((file) => spellings(file, here))
    .filter(isProgram);
  const command = found.find((file) => here.trusted || !isInWorkspace(file, here));
  if (command) {
    // Version managers' shims choose what to run from files in the working directory.
    return { command, cwd: (here.trusted && here.folders[0]) || here.home };
  }
  if (found.length > 0 || (!here.trusted && here.setting.workspace)) {
    return { problem: "This workspace's own suitewise is not run until you trust the workspace." };
  }
  return {
    problem: setting
      ? `The setting suitewise.path, "${setting}", names no program.`
      : "suitewise is not in this workspace's node_modules, .venv or venv, nor on PATH.",
  };
}

/** A wrong setting is reported, never replaced by some other installation. */
function named(setting: string, here: Surroundings): string[] {
  const name = setting
    .replace(/^~(?=[/\\])/, () => here.home)
    .replace(/^\$\{workspaceFolder\}/, ".");
  if (path.isAbsolute(name)) return [name];
  if (!/[/\\]/.test(name)) return onPath(name, here);
  return here.folders.map((folder) => path.resolve(folder, name));
}

function usualPlaces(here: Surroundings): string[] {
  const environments = [
    ...here.folders.flatMap((folder) =>
      WORKSPACE_ENVIRONMENTS.map((name) => path.join(folder, name)),
    ),
    ...[here.env.VIRTUAL_ENV, here.env.CONDA_PREFIX].filter(isAbsolute),
  ];
  const scripts = here.platform === "win32" ? "Scripts" : "bin";
  return [
    ...here.folders.flatMap((folder) => inNodeModules(path.join(folder, "node_modules"), here)),
    ...environments.map((environment) => path.join(environment, scripts, PROGRAM)),
    ...onPath(PROGRAM, here),
    // Where uv and pipx install. An editor started from the desktop often lacks it on PATH.
    path.join(here.home, ".local", "bin", PROGRAM),
    path.join(here.extension, "program", PROGRAM),
  ];
}

/** The program itself comes first: its launcher needs `node` on PATH, and on Windows a shell. */
function inNodeModules(modules: string, here: Surroundings): string[] {
  const launcher = path.join(modules, PROGRAM);
  const own = path.join(`@${PROGRAM}`, `${here.platform}-${here.arch}`, "bin", PROGRAM);
  // pnpm keeps a package's dependencies beside its real folder, which may be outside the workspace.
  const places = here.trusted ? [modules, path.dirname(real(launcher))] : [modules];
  return [...places.map((place) => path.join(place, own)), path.join(modules, ".bin", PROGRAM)];
}

function onPath(name: string, here: Surroundings): string[] {
  const folders = (here.env.PATH ?? "").split(path.delimiter).filter(isAbsolute);
  return folders.map((folder) => path.join(folder, name));
}

function spellings(file: string, here: Surroundings): string[] {
  return here.platform === "win32" && !path.extname(file) ? [`${file}.exe`] : [file];
}

function isAbsolute(folder: string | undefined): folder is string {
  return folder !== undefined && path.isAbsolute(folder);
}

function isProgram(file: string): boolean {
  try {
    fs.accessSync(file, fs.constants.X_OK);
    return fs.statSync(file).isFile();
  } catch {
    return false;
  }
}

/** A link counts from both ends: the workspace chose its target, or wrote what it points to. */
function isInWorkspace(file: string, here: Surroundings): boolean {
  const places = [file, real(path.dirname(file)), real(file)];
  const folders = here.folders.flatMap((folder) => [folder, real(folder)]);
  return folders.some((folder) => places.some((place) => contains(folder, place)));
}

function contains(folder: string, place: string): boolean {
  const relative = path.relative(folder, place);
  return relative.split(path.sep)[0] !== ".." && !path.isAbsolute(relative);
}

function real(place: string): string {
  try {
    return fs.realpathSync(place);
  } catch {
    return place;
  }
}
