import * as vscode from "vscode";

export type ServerState =
  { kind: "starting" } | { kind: "running"; command: string } | { kind: "down"; problem: string };

/** Shows whether the server runs, and counts the findings in the active file. */
export class StatusItem implements vscode.Disposable {
  private readonly item = vscode.window.createStatusBarItem(
    "status",
    vscode.StatusBarAlignment.Right,
  );
  private readonly subscriptions = [
    this.item,
    vscode.languages.onDidChangeDiagnostics(this.render.bind(this)),
    vscode.window.onDidChangeActiveTextEditor(this.render.bind(this)),
  ];
  private state: ServerState = { kind: "starting" };

  constructor() {
    this.item.name = "suitewise";
    this.render();
    this.item.show();
  }

  show(state: ServerState): void {
    this.state = state;
    this.render();
  }

  dispose(): void {
    for (const subscription of this.subscriptions) subscription.dispose();
  }

  private render(): void {
    const { item, state } = this;
    item.command = state.kind === "down" ? "suitewise.restart" : "suitewise.showLog";
    item.backgroundColor =
      state.kind === "down" ? new vscode.ThemeColor("statusBarItem.warningBackground") : undefined;
    switch (state.kind) {
      case "starting":
        item.text = "$(loading~spin) suitewise";
        item.tooltip = "Starting the server";
        break;
      case "running":
        item.text = `$(beaker) suitewise${findingsInActiveFile()}`;
        item.tooltip = `Running ${state.command}`;
        break;
      case "down":
        item.text = "$(warning) suitewise: not running";
        item.tooltip = `${state.problem} Click to try again.`;
    }
  }
}

function findingsInActiveFile(): string {
  const uri = vscode.window.activeTextEditor?.document.uri;
  const diagnostics = uri ? vscode.languages.getDiagnostics(uri) : [];
  const ours = diagnostics.filter(({ source }) => source === "suitewise");
  if (ours.some(({ code }) => code === "config")) return ": broken config";
  const skipped = ours.filter(({ code }) => code === "skipped");
  // The server says with a hint that it checked a part of the file.
  if (skipped.some(({ severity }) => severity !== vscode.DiagnosticSeverity.Hint)) {
    return ": not checked";
  }
  const count = ours.length - skipped.length;
  const parts = count === 0 ? [] : [`${count} ${count === 1 ? "finding" : "findings"}`];
  if (skipped.length > 0) parts.push("partly checked");
  return parts.length === 0 ? "" : `: ${parts.join(", ")}`;
}
