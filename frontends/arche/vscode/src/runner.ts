// Run, and Run with Coverage.
import * as vscode from "vscode";
import { type CoveredLine, linesByFile } from "./coverage";
import type { Explorer } from "./explorer";
import { argumentsFor, configuredArchec } from "./settings";
import { type Job, jobsOf } from "./tree";
import { type Covered, type Remark, runTrial } from "./trial";
import { type Verdict, lineOf, verdictsOf } from "./verdicts";

const details = new WeakMap<vscode.FileCoverage, vscode.FileCoverageDetail[]>();

/** The editor knows statements, branches and declarations. Each item is a branch of its line, so it has its name. */
function detailsOf({ line, hits, items }: CoveredLine): vscode.FileCoverageDetail[] {
  const where = new vscode.Position(line - 1, 0);
  const branches = items.map((item) => new vscode.BranchCoverage(item.hits, undefined, `${item.kind} ${item.name}`));
  const functions = items.filter((item) => item.kind === "function");
  return [
    new vscode.StatementCoverage(hits, where, branches),
    ...functions.map((item) => new vscode.DeclarationCoverage(item.name, item.hits, where)),
  ];
}

function messageOf({ text, place }: Remark): vscode.TestMessage {
  const message = new vscode.TestMessage(text);
  if (place)
    message.location = new vscode.Location(vscode.Uri.file(place.file), new vscode.Position(place.line - 1, 0));
  return message;
}

class Run {
  private readonly run: vscode.TestRun;
  private readonly stop = new AbortController();
  private readonly coverage: (readonly Covered[])[] = [];

  constructor(
    private readonly explorer: Explorer,
    private readonly request: vscode.TestRunRequest,
  ) {
    this.run = explorer.controller.createTestRun(request);
  }

  async perform(token: vscode.CancellationToken): Promise<void> {
    const cancelled = new Promise<[]>((resolve) => this.stop.signal.addEventListener("abort", () => resolve([])));
    const listeners = [token, this.run.token].map((each) => each.onCancellationRequested(() => this.stop.abort()));
    try {
      const models = await Promise.race([this.explorer.modelsToRun(), cancelled]);
      const keys = (items: readonly vscode.TestItem[]) => new Set(items.map((item) => item.id));
      const { include, exclude } = this.request;
      const jobs = jobsOf(models, { include: include && keys(include), exclude: keys(exclude ?? []) });
      for (const item of jobs.flatMap((job) => this.itemsOf(job))) this.run.enqueued(item);
      for (const job of jobs) await this.runJob(job);
      if (!this.stop.signal.aborted) this.showCoverage();
    } finally {
      for (const listener of listeners) listener.dispose();
      this.run.end();
    }
  }

  private itemsOf(job: Job): vscode.TestItem[] {
    return job.cases.flatMap(({ key }) => this.explorer.item(key) ?? []);
  }

  private async runJob(job: Job): Promise<void> {
    for (const item of this.itemsOf(job)) this.run.started(item);
    const order = {
      model: job.model,
      system: job.system,
      cases: job.cases.map((each) => each.id),
      coverage: this.request.profile?.kind === vscode.TestRunProfileKind.Coverage,
      flags: argumentsFor("test"),
    };
    const trial = await runTrial(configuredArchec(), order, this.stop.signal);
    if (this.stop.signal.aborted) {
      for (const item of this.itemsOf(job)) this.run.skipped(item);
      return;
    }
    this.print(trial.warnings.map((warning) => lineOf(warning, "warning")));
    for (const verdict of verdictsOf(job, trial)) this.show(verdict);
    this.coverage.push(trial.coverage);
  }

  private show({ key, state, remarks, output }: Verdict): void {
    const item = this.explorer.item(key);
    this.print(output, item);
    if (item === undefined) return;
    if (state === "failed" || state === "errored") this.run[state](item, remarks.map(messageOf));
    else this.run[state](item);
  }

  /** The output is a terminal, which needs both characters to end a line. */
  private print(lines: readonly string[], item?: vscode.TestItem): void {
    if (lines.length > 0) this.run.appendOutput(`${lines.join("\n")}\n`.replaceAll("\n", "\r\n"), undefined, item);
  }

  private showCoverage(): void {
    for (const [file, lines] of linesByFile(this.coverage)) {
      const marks = lines.flatMap(detailsOf);
      const coverage = vscode.FileCoverage.fromDetails(vscode.Uri.file(file), marks);
      details.set(coverage, marks);
      this.run.addCoverage(coverage);
    }
  }
}

export function addRunProfiles(explorer: Explorer): void {
  const add = (label: string, kind: vscode.TestRunProfileKind) =>
    explorer.controller.createRunProfile(
      label,
      kind,
      (request, token) => new Run(explorer, request).perform(token),
      true,
    );
  add("Run", vscode.TestRunProfileKind.Run);
  add("Run with Coverage", vscode.TestRunProfileKind.Coverage).loadDetailedCoverage = (_run, file) =>
    Promise.resolve(details.get(file) ?? []);
}
