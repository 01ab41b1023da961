// One run of `archec test`, and all that it left.
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import * as path from "node:path";
import { type Archec, type Exit, execute } from "./archec";

/** Counted from 1, as archec does. The file's path is absolute. */
export interface Place {
  readonly file: string;
  readonly line: number;
}

export interface Remark {
  readonly text: string;
  readonly code?: string;
  readonly place?: Place | undefined;
}

export interface Case {
  readonly id: string;
  readonly title: string;
  readonly verdict: string;
  readonly message: string;
  readonly output: readonly string[];
  readonly declared: Place;
  /** Of the failure, if there is one. */
  readonly place: Place;
}

export interface Covered extends Place {
  readonly kind: string;
  readonly name: string;
  /** The same in every system, whatever its parts are called. */
  readonly element: string;
  readonly hits: number;
}

export interface Trial {
  /** Empty unless archec ended in good order. */
  readonly cases: readonly Case[];
  /** Why the run failed, apart from its cases' verdicts. */
  readonly errors: readonly Remark[];
  readonly warnings: readonly Remark[];
  readonly coverage: readonly Covered[];
}

export interface Order {
  readonly model: string;
  readonly system?: string | undefined;
  /** None: all. */
  readonly cases?: readonly string[];
  readonly coverage?: boolean;
  readonly flags?: readonly string[];
}

// The JSON of `archec test`, as far as it is read.
interface Diagnostic extends Place {
  readonly code: string;
  readonly severity: string;
  readonly message: string;
  readonly mend: string;
}
type Result = Place & Pick<Case, "id" | "title" | "verdict" | "message"> & { readonly output?: string[] };
interface Report {
  readonly format: number;
  readonly diagnostics: Diagnostic[];
  readonly results: Result[];
}
interface Measure {
  readonly items: Omit<Covered, "kind" | "element">[];
  readonly elements?: Record<string, string>;
}
type CoverageFile = Record<string, Measure | undefined>;

/** Requirements are left out: one counts as covered even if its case failed, which would show it green. */
const coveredKinds = { states: "state", transitions: "transition", functions: "function", messages: "link" };

function placed(folder: string, { file, line }: Place): Place {
  return { file: path.resolve(folder, file), line: Math.max(line, 1) };
}

function reportOf(exit: Exit): Report | undefined {
  try {
    const report = JSON.parse(exit.stdout) as Report;
    return report.format === 1 && Array.isArray(report.results) && Array.isArray(report.diagnostics)
      ? report
      : undefined;
  } catch {
    return undefined;
  }
}

function remarks(report: Report, severity: string, folder: string): Remark[] {
  return report.diagnostics
    .filter((each) => each.severity === severity)
    .map((each) => ({
      code: each.code,
      text: each.mend === "" ? each.message : `${each.message}\n${each.mend}`,
      place: each.file === "" ? undefined : placed(folder, each),
    }));
}

/** Undefined if archec did not write it, as when the model has errors. */
async function kept(output: string, name: string): Promise<unknown> {
  const text = await readFile(path.join(output, ".archec", name), "utf8").catch(() => undefined);
  return text === undefined ? undefined : JSON.parse(text);
}

/** The report has a case's failure and its output, and the results file has its own place. */
async function casesOf(report: Report, archec: Archec, order: Order, output: string): Promise<Case[]> {
  const file = (await kept(output, "test-results.json")) as { cases: Result[] } | undefined;
  return (file?.cases ?? []).map((listed, index) => {
    const result = report.results[index];
    if (result?.id !== listed.id) throw new Error(`its report has no result for ${listed.id}`);
    const declared = placed(path.dirname(order.model), listed);
    const place = result.file === "" ? declared : placed(archec.folder, result);
    const { id, title, verdict, message } = result;
    return { id, title, verdict, message, output: result.output ?? [], declared, place };
  });
}

async function coverageOf(order: Order, output: string): Promise<Covered[]> {
  const file = (await kept(output, "coverage.json")) as CoverageFile | undefined;
  return Object.entries(coveredKinds).flatMap(([key, kind]) =>
    (file?.[key]?.items ?? [])
      .filter((item) => item.file !== "" && item.line > 0)
      .map((item) => ({
        kind,
        name: item.name,
        element: file?.[key]?.elements?.[item.name] ?? item.name,
        hits: item.hits,
        ...placed(path.dirname(order.model), item),
      })),
  );
}

function failed(...errors: Remark[]): Trial {
  return { cases: [], errors, warnings: [], coverage: [] };
}

async function read(exit: Exit, archec: Archec, order: Order, output: string): Promise<Trial> {
  const report = reportOf(exit);
  if (report === undefined) return failed({ text: `${exit.account}${exit.status === 0 ? " It gave no report." : ""}` });
  const errors = remarks(report, "error", archec.folder);
  if (exit.status !== 0 && exit.status !== 1)
    return errors.length > 0 ? failed(...errors) : failed({ text: exit.account });

  const cases = await casesOf(report, archec, order, output);
  const fails = (result: { verdict: string }) => result.verdict === "fail" || result.verdict === "error";
  // Such as that of `--fail-under`.
  const others = report.results.slice(cases.length).filter(fails);
  errors.push(...others.map((result) => ({ text: `${result.id}: ${result.message}` })));
  if (exit.status !== 0 && errors.length === 0 && !cases.some(fails)) return failed({ text: exit.account });
  const coverage = order.coverage ? await coverageOf(order, output) : [];
  return { cases, errors, warnings: remarks(report, "warning", archec.folder), coverage };
}

function wordsOf(order: Order, output: string): string[] {
  return [
    ...(order.flags ?? []),
    ...(order.system === undefined ? [] : [`--system=${order.system}`]),
    ...(order.coverage ? ["--coverage"] : []),
    ...["--json", `--output=${output}`, "--", order.model, ...(order.cases ?? [])],
  ];
}

/** Never rejects. It writes into a new folder, so nothing of an earlier run can be taken for this one's. */
export async function runTrial(archec: Archec, order: Order, signal?: AbortSignal): Promise<Trial> {
  let output: string | undefined;
  try {
    output = await mkdtemp(path.join(tmpdir(), "arche-"));
    return await read(await execute(archec, "test", wordsOf(order, output), signal), archec, order, output);
  } catch (error) {
    return failed({ text: `The results of archec test cannot be read: ${String(error)}` });
  } finally {
    if (output !== undefined) await rm(output, { recursive: true, force: true }).catch(() => undefined);
  }
}
