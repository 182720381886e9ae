import * as vscode from "vscode";
import { registerProbing } from "./probe";
import { promptForReason, type Suppression } from "./reason";
import { Server } from "./server";
import { StatusItem } from "./status";

let server: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const log = vscode.window.createOutputChannel("suitewise", { log: true });
  const status = new StatusItem();
  const started = (server = new Server(status, log));
  context.subscriptions.push(
    log,
    status,
    registerProbing(started),
    vscode.commands.registerCommand("suitewise.restart", () => started.restart()),
    vscode.commands.registerCommand("suitewise.showLog", () => {
      log.show();
    }),
    vscode.commands.registerCommand("suitewise.promptForReason", (target: Suppression) =>
      promptForReason(started, target),
    ),
    vscode.workspace.onDidGrantWorkspaceTrust(() => started.reconsider()),
    vscode.workspace.onDidChangeWorkspaceFolders(() => started.reconsider()),
    vscode.workspace.onDidChangeConfiguration(async (change) => {
      if (change.affectsConfiguration("suitewise.path")) await started.reconsider();
    }),
  );
  void started.restart();
}

export function deactivate(): Promise<void> | undefined {
  return server?.stop();
}
