// The client of `archec lsp`.
import * as vscode from "vscode";
import { LanguageClient, TransportKind } from "vscode-languageclient/node";
import { execute } from "./archec";
import { argumentsFor, configuredArchec } from "./settings";

export class Server {
  private client: LanguageClient | undefined;
  /** Starts and stops take turns, or two changes of a setting could leave two servers. */
  private turn = Promise.resolve();

  constructor(private readonly output: vscode.OutputChannel) {}

  restart(): Promise<void> {
    return this.inTurn(async () => {
      await this.end();
      await this.begin();
    });
  }

  stop(): Promise<void> {
    return this.inTurn(() => this.end());
  }

  private inTurn(work: () => Promise<void>): Promise<void> {
    this.turn = this.turn.then(work).catch((error: unknown) => this.complain(String(error)));
    return this.turn;
  }

  private async begin(): Promise<void> {
    const archec = configuredArchec();
    // With nothing to read it ends at once, and says what is wrong with it. The client would only try five times.
    const trial = await execute(archec, "lsp", [...argumentsFor("server"), "--stdio"]);
    if (trial.status !== 0 && trial.status !== 1) {
      this.complain(trial.account);
      return;
    }
    this.client = new LanguageClient(
      "arche",
      "Arche",
      {
        command: archec.program,
        args: ["lsp", ...archec.flags, ...argumentsFor("server")],
        transport: TransportKind.stdio, // This adds `--stdio`.
        options: { cwd: archec.folder },
      },
      {
        documentSelector: ["file", "untitled"].map((scheme) => ({ scheme, language: "arche" })),
        // The server then asks for the texts of all that a model may import. Those files get none of its features.
        initializationOptions: { sendsImports: true },
        outputChannel: this.output,
      },
    );
    await this.client.start();
  }

  private async end(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    // One that has crashed cannot be stopped, and need not be.
    await client?.dispose().catch(() => undefined);
  }

  private complain(reason: string): void {
    this.output.appendLine(reason);
    const settings = "Open Settings";
    void vscode.window.showErrorMessage(`Arche models are not being checked: ${reason}`, settings).then((answer) => {
      if (answer === settings) void vscode.commands.executeCommand("workbench.action.openSettings", "arche.");
    });
  }
}
