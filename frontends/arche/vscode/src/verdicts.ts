// What a run shows at each node. Nothing is green unless archec said `pass` of that very case.
import type { Job } from "./tree";
import type { Case, Remark, Trial } from "./trial";

export interface Verdict {
  readonly key: string;
  readonly state: "passed" | "failed" | "errored" | "skipped";
  readonly remarks: readonly Remark[];
  /** Lines for the run's output. */
  readonly output: readonly string[];
}

const states = new Map<string, Verdict["state"]>([
  ["pass", "passed"],
  ["fail", "failed"],
  ["skip", "skipped"],
]);

/** The message is shown at its line, so it need not start with that. */
function withoutOwnPlace({ message, place }: Case): string {
  return message.replace(new RegExp(`^[^\\n]*?:${place.line}(:\\d+)?: `), "");
}

function ofCase(key: string, result: Case): Verdict {
  const heading = [result.verdict.toUpperCase(), result.id, result.title].join(" ").trim();
  const details = [...result.message.split("\n").filter((line) => line !== ""), ...result.output];
  return {
    key,
    state: states.get(result.verdict) ?? "errored",
    remarks: [{ text: withoutOwnPlace(result) || result.verdict, place: result.place }],
    output: [heading, ...details.map((line) => `    ${line}`)],
  };
}

export function lineOf({ text, place }: Remark, severity: string): string {
  return `${place === undefined ? "" : `${place.file}:${place.line}: `}${severity}: ${text}`;
}

export function verdictsOf(job: Job, trial: Trial): Verdict[] {
  const results = new Map(trial.cases.map((result) => [result.id, result]));
  const why = trial.errors.length > 0 ? trial.errors : [{ text: "archec gave no result for this case." }];
  const verdicts = job.cases.map(({ key, id }): Verdict => {
    const result = results.get(id);
    return result ? ofCase(key, result) : { key, state: "errored", remarks: why, output: [`ERROR ${id} did not run`] };
  });
  if (trial.errors.length === 0) return verdicts;
  const output = trial.errors.map((error) => lineOf(error, "error"));
  // Where the cases bear the errors already, they would stand twice at their lines.
  const isTold = trial.cases.length === 0 && verdicts.length > 0;
  return [...verdicts, { key: job.key, state: "errored", remarks: isTold ? [] : trial.errors, output }];
}
