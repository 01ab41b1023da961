// What the editor calls.
import * as vscode from "vscode";
import { Explorer } from "./explorer";
import { addRunProfiles } from "./runner";
import { Server } from "./server";
import { onChange } from "./settings";

let server: Server | undefined;

function startTools(context: vscode.ExtensionContext, output: vscode.OutputChannel): void {
  server = new Server(output);
  void server.restart();
  const explorer = new Explorer();
  addRunProfiles(explorer);
  context.subscriptions.push(
    explorer,
    onChange("server", () => void server?.restart()),
  );
}

export function activate(context: vscode.ExtensionContext): void {
  const output = vscode.window.createOutputChannel("Arche");
  context.subscriptions.push(
    output,
    vscode.commands.registerCommand("arche.showOutput", () => output.show()),
    vscode.commands.registerCommand("arche.restart", () => server?.restart()),
  );
  // A workspace can name the program and its plugins, so nothing runs until it is trusted.
  if (vscode.workspace.isTrusted) startTools(context, output);
  else context.subscriptions.push(vscode.workspace.onDidGrantWorkspaceTrust(() => startTools(context, output)));
}

export async function deactivate(): Promise<void> {
  await server?.stop();
}
