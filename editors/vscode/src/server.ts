import * as os from "node:os";
import * as path from "node:path";
import * as vscode from "vscode";
import {
  ExecuteCommandRequest,
  LanguageClient,
  RevealOutputChannelOn,
  State,
} from "vscode-languageclient/node";
import { DOCUMENTS } from "./documents";
import { whyBroken } from "./health";
import { type Located, locateServer, type Program } from "./locate";
import type { StatusItem } from "./status";

const HOW_TO_INSTALL =
  'To install suitewise, run "uv tool install ." or "pipx install ." in a clone of it.';
const NOT_RUNNING = "The suitewise server is not running.";
const STOPPED = "The suitewise server stopped. Its log says why.";

/** Keeps one server running for all of the window's folders. */
export class Server {
  private client: LanguageClient | undefined;
  private located: Located | undefined;
  private lastChange: Promise<void> = Promise.resolve();
  private readonly stateChanged = new vscode.EventEmitter<void>();
  readonly onDidChangeState = this.stateChanged.event;

  constructor(
    private readonly status: StatusItem,
    private readonly log: vscode.LogOutputChannel,
  ) {}

  /** The path of the program that is the server. */
  runningProgram(): string {
    const { client, located } = this;
    if (!client?.isRunning() || !located || "problem" in located) throw new Error(NOT_RUNNING);
    return located.command;
  }

  /** Whether the server runs and has this command. It may be older than the extension. */
  offers(command: string): boolean {
    const capabilities = this.client?.isRunning() ? this.client.initializeResult?.capabilities : {};
    return capabilities?.executeCommandProvider?.commands.includes(command) ?? false;
  }

  execute(command: string, argument: object): Promise<unknown> {
    if (!this.client?.isRunning()) throw new Error(NOT_RUNNING);
    return this.client.sendRequest(ExecuteCommandRequest.type, { command, arguments: [argument] });
  }

  restart(): Promise<void> {
    return this.inTurn(() => this.replace(locate()));
  }

  /** Restarts only if the settings, folders or trust now lead to another program. */
  reconsider(): Promise<void> {
    return this.inTurn(async () => {
      const located = locate();
      if (JSON.stringify(located) !== JSON.stringify(this.located)) await this.replace(located);
    });
  }

  stop(): Promise<void> {
    return this.inTurn(() => this.stopClient());
  }

  /** A client cannot be stopped while it starts, so changes wait for each other. */
  private inTurn(change: () => Promise<void>): Promise<void> {
    this.lastChange = this.lastChange.then(change, change);
    return this.lastChange;
  }

  private async replace(located: Located): Promise<void> {
    await this.stopClient();
    this.located = located;
    this.status.show({ kind: "starting" });
    const problem = "problem" in located ? located.problem : await whyBroken(located);
    if (problem) void this.explain(problem);
    else if ("command" in located) await this.startClient(located);
  }

  private async startClient({ command, cwd }: Program): Promise<void> {
    this.log.info(`Running ${command} lsp`);
    const client = new LanguageClient(
      "suitewise",
      { command, args: ["lsp"], options: { cwd } },
      {
        documentSelector: DOCUMENTS,
        initializationOptions: { promptForReason: true },
        outputChannel: this.log,
        revealOutputChannelOn: RevealOutputChannelOn.Never,
      },
    );
    this.client = client;
    client.onDidChangeState(({ newState }) => {
      if (this.client !== client) return;
      if (newState === State.Starting) this.status.show({ kind: "starting" });
      else if (newState === State.Running) this.status.show({ kind: "running", command });
      else this.status.show({ kind: "down", problem: STOPPED });
      this.stateChanged.fire();
    });
    try {
      await client.start();
    } catch (error) {
      this.log.error(`Could not start ${command}:`, error);
      this.status.show({ kind: "down", problem: STOPPED });
    }
  }

  private async stopClient(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    try {
      await client?.dispose();
    } catch (error) {
      this.log.warn("The server did not stop cleanly:", error);
    }
  }

  private async explain(problem: string): Promise<void> {
    this.status.show({ kind: "down", problem });
    this.log.warn(problem);
    const choice = await vscode.window.showWarningMessage(
      `${problem} ${HOW_TO_INSTALL}`,
      "Try Again",
      "Set Path",
    );
    if (choice === "Try Again") await this.restart();
    if (choice === "Set Path") {
      await vscode.commands.executeCommand("workbench.action.openSettings", "suitewise.path");
    }
  }
}

function locate(): Located {
  const settings = vscode.workspace.getConfiguration("suitewise");
  const setting = settings.inspect<unknown>("path");
  const text = (value: unknown) => (typeof value === "string" ? value.trim() : undefined);
  return locateServer({
    setting: { user: text(setting?.globalValue), workspace: text(setting?.workspaceValue) },
    folders: (vscode.workspace.workspaceFolders ?? [])
      .filter(({ uri }) => uri.scheme === "file")
      .map(({ uri }) => uri.fsPath),
    trusted: vscode.workspace.isTrusted,
    home: os.homedir(),
    env: process.env,
    platform: process.platform,
    arch: process.arch,
    extension: path.dirname(__dirname),
  });
}
