/** "Probe this test". It runs the workspace's code, so it exists only in a trusted workspace. */

import * as path from "node:path";
import * as vscode from "vscode";
import { SCRIPTS } from "./documents";
import { indexAt, probeCommand, type TestLines } from "./probeCommand";
import type { Server } from "./server";

const PROBE_TEST = "suitewise.probeTest";
const LIST_TESTS = "suitewise.listTests";
const SAVED_SCRIPTS = { scheme: "file", pattern: SCRIPTS };

export function registerProbing(server: Server): vscode.Disposable {
  const changed = new vscode.EventEmitter<void>();
  const refresh = () => {
    changed.fire();
  };
  return vscode.Disposable.from(
    changed,
    server.onDidChangeState(refresh),
    vscode.workspace.onDidGrantWorkspaceTrust(refresh),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("suitewise.probeLens")) refresh();
    }),
    vscode.languages.registerCodeLensProvider(SAVED_SCRIPTS, {
      onDidChangeCodeLenses: changed.event,
      provideCodeLenses: (document) => lenses(server, document),
    }),
    vscode.commands.registerCommand(PROBE_TEST, (uri?: vscode.Uri, line?: unknown) =>
      probeTest(server, uri, line),
    ),
  );
}

async function lenses(server: Server, document: vscode.TextDocument): Promise<vscode.CodeLens[]> {
  const isWanted = vscode.workspace.getConfiguration("suitewise", document).get("probeLens");
  if (!vscode.workspace.isTrusted || !isWanted || !server.offers(LIST_TESTS)) return [];
  return (await testsIn(server, document)).map(
    ({ line }) =>
      new vscode.CodeLens(new vscode.Range(line, 0, line, 0), {
        title: "Probe this test",
        tooltip: "Runs it several times under stress, against whatever your config points at",
        command: PROBE_TEST,
        arguments: [document.uri, line],
      }),
  );
}

/** A lens gives both arguments. From a menu or a key, the test is the one at the cursor. */
async function probeTest(server: Server, uri?: vscode.Uri, line?: unknown): Promise<void> {
  if (!vscode.workspace.isTrusted) {
    throw new Error("A probe runs this workspace's code, so you have to trust the workspace first.");
  }
  const program = server.runningProgram();
  if (!server.offers(LIST_TESTS)) throw new Error(`${program} is too old to probe. Upgrade it.`);
  const editor = vscode.window.activeTextEditor;
  const document = uri ? await vscode.workspace.openTextDocument(uri) : editor?.document;
  const wanted = typeof line === "number" ? line : editor?.selection.active.line;
  const tests = document?.uri.scheme === "file" ? await testsIn(server, document) : [];
  const index = indexAt(tests, wanted ?? -1);
  if (!document || index < 0) {
    void vscode.window.showInformationMessage("Put the cursor in a Playwright test that runs.");
    return;
  }
  // The probe reads the disk, and formatting on save can move the test.
  if (document.isDirty && !(await document.save())) return;
  const test = (await testsIn(server, document))[index];
  if (test) await vscode.tasks.executeTask(probeTask(program, document.uri, test.line));
}

/** A task has a real terminal, in which Ctrl-C works and the result stays, but needs no shell. */
function probeTask(program: string, uri: vscode.Uri, line: number): vscode.Task {
  const folder = vscode.workspace.getWorkspaceFolder(uri);
  const from = folder?.uri.fsPath ?? path.dirname(uri.fsPath);
  const { command, args, cwd } = probeCommand(program, from, uri.fsPath, line);
  const task = new vscode.Task(
    { type: "process" },
    folder ?? vscode.TaskScope.Workspace,
    `Probe ${path.basename(uri.fsPath)}:${line + 1}`,
    "suitewise",
    new vscode.ProcessExecution(command, args, { cwd }),
    [],
  );
  task.presentationOptions = { clear: true };
  return task;
}

async function testsIn(server: Server, document: vscode.TextDocument): Promise<TestLines[]> {
  return (await server.execute(LIST_TESTS, { uri: document.uri.toString() })) as TestLines[];
}
