// Keeps the Test Explorer's tree in step with the files.
import { stat } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import * as vscode from "vscode";
import { type Model, findModels, listModels } from "./discovery";
import { hasType, importableTypes } from "./importable";
import { configuredArchec, modelPatterns, onChange } from "./settings";
import { type Node, keepingCases, treeOf } from "./tree";

/** A checkout or a "save all" changes many files at once. */
const settlingMilliseconds = 300;
const savingMilliseconds = 3000;

async function filesLike(patterns: readonly string[], exclude?: string): Promise<string[]> {
  const found = await Promise.all(patterns.map(async (pattern) => vscode.workspace.findFiles(pattern, exclude)));
  return [...new Set(found.flat().flatMap((uri) => (uri.scheme === "file" ? [uri.fsPath] : [])))].sort();
}

function standsAlone({ languageId, uri }: vscode.TextDocument): boolean {
  return languageId === "arche" && uri.scheme === "file" && vscode.workspace.getWorkspaceFolder(uri) === undefined;
}

async function modelsOfWorkspace(signal: AbortSignal): Promise<Model[]> {
  const archec = configuredArchec();
  if (modelPatterns().length > 0) return listModels(archec, await filesLike(modelPatterns()), signal);
  const files = await filesLike(["**/*.arche"], "**/{node_modules,generated,.*}/**");
  const alone = vscode.workspace.textDocuments.filter(standsAlone).map((document) => document.uri.fsPath);
  return findModels(archec, [...files, ...alone], signal);
}

export class Explorer implements vscode.Disposable {
  readonly controller = vscode.tests.createTestController("arche", "Arche");
  private models: readonly Model[] = [];
  private types: readonly string[] = [".arche"];
  private readonly items = new Map<string, vscode.TestItem>();
  private search = new AbortController();
  private latest = Promise.resolve();
  private runBegan = 0;
  private timer: NodeJS.Timeout | undefined;
  private readonly listeners: vscode.Disposable;

  constructor() {
    this.controller.refreshHandler = () => this.refresh();
    const watcher = vscode.workspace.createFileSystemWatcher("**/*");
    const written = (uri: vscode.Uri) => hasType(uri.fsPath, this.types) && void this.noteChanged(uri);
    const moved = () => this.outdate();
    const changed = () => this.refreshSoon();
    const ifAlone = (document: vscode.TextDocument) => standsAlone(document) && changed();
    this.listeners = vscode.Disposable.from(
      watcher,
      watcher.onDidCreate(written),
      watcher.onDidChange(written),
      watcher.onDidDelete(written),
      // A folder that goes or moves gives no event for its files.
      vscode.workspace.onDidDeleteFiles(moved),
      vscode.workspace.onDidRenameFiles(moved),
      vscode.workspace.onDidOpenTextDocument(ifAlone),
      vscode.workspace.onDidCloseTextDocument(ifAlone),
      vscode.workspace.onDidSaveTextDocument((document) => this.noteSaved(document)),
      onChange("test", changed),
    );
    void this.refresh();
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.search.abort();
    this.listeners.dispose();
    this.controller.dispose();
  }

  item(key: string): vscode.TestItem | undefined {
    return this.items.get(key);
  }

  /** The files have just been saved, so the tree may lack a case. */
  async modelsToRun(): Promise<readonly Model[]> {
    await this.finishSaving();
    this.runBegan = Date.now() + 1;
    await this.refresh();
    return this.models;
  }

  /** The editor starts a run while it is still saving for it. A save may fail, and then the disk's text is run. */
  private async finishSaving(): Promise<void> {
    if (!vscode.workspace.getConfiguration("testing").get<boolean>("saveBeforeTest", true)) return;
    const isUnsaved = ({ isDirty, uri }: vscode.TextDocument) =>
      isDirty && uri.scheme === "file" && hasType(uri.fsPath, this.types);
    const deadline = Date.now() + savingMilliseconds;
    while (vscode.workspace.textDocuments.some(isUnsaved) && Date.now() < deadline) await sleep(20);
  }

  /** A later call takes over from one that is still searching. */
  private async refresh(): Promise<void> {
    clearTimeout(this.timer);
    this.search.abort();
    this.search = new AbortController();
    this.latest = this.find(this.search.signal);
    for (let awaited; awaited !== this.latest;) await (awaited = this.latest);
  }

  private refreshSoon(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.refresh(), settlingMilliseconds);
  }

  /** Verdicts of an earlier text are dimmed. */
  private outdate(): void {
    this.refreshSoon();
    this.controller.invalidateTestResults();
  }

  /** The news of the save that came before a run may come after it. */
  private async noteChanged(uri: vscode.Uri): Promise<void> {
    const file = await stat(uri.fsPath).catch(() => undefined);
    // A file that is moved into place keeps the time of its last writing, and not this one.
    if (file === undefined || file.ctimeMs > this.runBegan) this.outdate();
    else this.refreshSoon();
  }

  /** The watcher sees only the workspace. While archec is broken, it is not known what may be imported. */
  private noteSaved({ uri }: vscode.TextDocument): void {
    if (uri.scheme === "file" && hasType(uri.fsPath, this.types)) void this.noteChanged(uri);
    else if (this.models.some((model) => model.errors.length > 0)) this.refreshSoon();
  }

  private async find(signal: AbortSignal): Promise<void> {
    const [types, found] = await Promise.all([importableTypes(configuredArchec(), signal), modelsOfWorkspace(signal)]);
    if (signal.aborted) return;
    this.types = types;
    this.models = keepingCases(found, this.models);
    this.items.clear();
    this.show(
      treeOf(this.models, (file) => vscode.workspace.asRelativePath(file)),
      this.controller.items,
    );
  }

  private show(nodes: readonly Node[], shown: vscode.TestItemCollection): void {
    const items = nodes.map((node, index) => {
      const uri = node.file === undefined ? undefined : vscode.Uri.file(node.file);
      const old = shown.get(node.key);
      const item =
        old && old.uri?.fsPath === uri?.fsPath ? old : this.controller.createTestItem(node.key, node.label, uri);
      item.label = node.label;
      item.description = node.description;
      item.error = node.error;
      item.range = node.line === undefined ? undefined : new vscode.Range(node.line - 1, 0, node.line - 1, 0);
      item.sortText = String(index).padStart(8, "0");
      this.show(node.children, item.children);
      this.items.set(node.key, item);
      return item;
    });
    shown.replace(items);
  }
}
