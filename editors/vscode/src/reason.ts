/** The suppression quick fix. The server judges the reason and writes the comment; we only ask. */

import * as vscode from "vscode";
import type { Server } from "./server";

export interface Suppression {
  uri: string;
  line: number;
  ruleId: string;
  wholeFile?: boolean;
}

/** Reasons that were typed but could not be written, by file and rule. */
const unwritten = new Map<string, string>();

export async function promptForReason(server: Server, target: Suppression): Promise<void> {
  const document = await vscode.workspace.openTextDocument(vscode.Uri.parse(target.uri));
  const version = document.version;
  const key = `${target.ruleId} ${target.uri}`;
  const reason = await vscode.window.showInputBox({
    title: `Suppress ${target.ruleId} ${target.wholeFile ? "in this file" : "on this line"}`,
    prompt: "Why does the rule not apply here? Reports show this reason.",
    value: unwritten.get(key) ?? "",
    // People leave to copy a ticket's address.
    ignoreFocusOut: true,
    validateInput: (typed) => problemWith(server, typed),
  });
  if (reason === undefined) return;
  unwritten.set(key, reason);
  if (document.version !== version) {
    throw new Error(
      "The file changed while you typed. Use the quick fix again: it will offer your reason.",
    );
  }
  await server.execute("suitewise.suppress", { ...target, reason });
  unwritten.delete(key);
}

async function problemWith(server: Server, reason: string): Promise<string | null> {
  const answer = await server.execute("suitewise.checkReason", { reason });
  return (answer as { problem: string | null }).problem;
}
