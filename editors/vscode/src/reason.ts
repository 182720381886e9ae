/** The suppression quick fix. The server judges the reason and writes the comment; we only ask. */

import * as vscode from "vscode";
import { ExecuteCommandRequest, type LanguageClient } from "vscode-languageclient/node";

export interface Suppression {
  uri: string;
  line: number;
  ruleId: string;
  wholeFile?: boolean;
}

/** Reasons that were typed but could not be written, by file and rule. */
const unwritten = new Map<string, string>();

export async function promptForReason(client: LanguageClient, target: Suppression): Promise<void> {
  const document = await vscode.workspace.openTextDocument(vscode.Uri.parse(target.uri));
  const version = document.version;
  const key = `${target.ruleId} ${target.uri}`;
  const reason = await vscode.window.showInputBox({
    title: `Suppress ${target.ruleId} ${target.wholeFile ? "in this file" : "on this line"}`,
    prompt: "Why does the rule not apply here? Reports show this reason.",
    value: unwritten.get(key) ?? "",
    // People leave to copy a ticket's address.
    ignoreFocusOut: true,
    validateInput: (typed) => problemWith(client, typed),
  });
  if (reason === undefined) return;
  unwritten.set(key, reason);
  if (document.version !== version) {
    throw new Error(
      "The file changed while you typed. Use the quick fix again: it will offer your reason.",
    );
  }
  await execute(client, "suitewise.suppress", { ...target, reason });
  unwritten.delete(key);
}

async function problemWith(client: LanguageClient, reason: string): Promise<string | null> {
  const answer = await execute(client, "suitewise.checkReason", { reason });
  return (answer as { problem: string | null }).problem;
}

function execute(client: LanguageClient, command: string, argument: object): Promise<unknown> {
  return client.sendRequest(ExecuteCommandRequest.type, { command, arguments: [argument] });
}
