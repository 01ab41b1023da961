// The user's settings.
import { homedir } from "node:os";
import * as vscode from "vscode";
import { type Archec, archecOf, expanded } from "./archec";

function folder(): string {
  return vscode.workspace.workspaceFolders?.find((each) => each.uri.scheme === "file")?.uri.fsPath ?? homedir();
}

function list(name: string): string[] {
  return vscode.workspace.getConfiguration("arche").get<string[]>(name, []);
}

export function configuredArchec(): Archec {
  const path = vscode.workspace.getConfiguration("arche").get("path", "");
  return archecOf({ path, pluginPaths: list("pluginPaths"), arguments: list("arguments") }, folder());
}

export function argumentsFor(use: "server" | "test"): string[] {
  return list(`${use}.arguments`).map((each) => expanded(each, folder()));
}

export function modelPatterns(): string[] {
  return list("test.models");
}

/** Calls `listener` when the settings for that use change, or the folder that their paths start from. */
export function onChange(use: "server" | "test", listener: () => void): vscode.Disposable {
  const names = ["path", "pluginPaths", "arguments", use];
  return vscode.Disposable.from(
    vscode.workspace.onDidChangeWorkspaceFolders(listener),
    vscode.workspace.onDidChangeConfiguration((event) => {
      if (names.some((name) => event.affectsConfiguration(`arche.${name}`))) listener();
    }),
  );
}
