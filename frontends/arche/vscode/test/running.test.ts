import assert from "node:assert/strict";
import { test } from "node:test";
import type { Archec } from "../src/archec";
import { linesByFile } from "../src/coverage";
import { findModels } from "../src/discovery";
import { jobsOf } from "../src/tree";
import { type Covered, runTrial } from "../src/trial";
import { type Verdict, verdictsOf } from "../src/verdicts";
import { Workspace, lamp, lampCases } from "./workspace";

const room = () => new Workspace({ "m/main.arche": `${lamp}import "t/cases.arche"`, "m/t/cases.arche": lampCases });

/** By the cases' ids, and "model" for the run as a whole. */
async function run(workspace: Workspace, cases: string[], archec = workspace.archec, flags: string[] = []) {
  const model = workspace.path("m/main.arche");
  const job = { model, system: undefined, key: "model", cases: cases.map((id) => ({ id, key: id })) };
  const verdicts = verdictsOf(job, await runTrial(archec, { model, cases, flags }));
  return new Map(verdicts.map((verdict) => [verdict.key, verdict]));
}

const states = (verdicts: Map<string, Verdict>) =>
  Object.fromEntries([...verdicts].map(([key, { state }]) => [key, state]));

test("each case gets its verdict and output, and a failure stands at its line", async () => {
  const workspace = room();
  const verdicts = await run(workspace, ["TP/LIGHTS", "TP/WRONG", "LATE"]);
  assert.deepEqual(states(verdicts), { "TP/LIGHTS": "passed", "TP/WRONG": "failed", LATE: "errored" });
  assert.deepEqual(verdicts.get("TP/LIGHTS")?.output, ["PASS TP/LIGHTS It lights", "    0ms lamp: lit"]);
  const failure = verdicts.get("TP/WRONG")?.remarks[0];
  assert.deepEqual(failure?.place, { file: workspace.path("m/t/cases.arche"), line: 8 });
  assert.match(failure.text, /^expected `lamp in Lit`/);
});

test("a case of another system is skipped", async () => {
  const workspace = room();
  workspace.write("m/t/cases.arche", `${lampCases}system Yard { part flood: Lamp }`);
  const verdicts = await run(workspace, ["TP/LIGHTS"], workspace.archec, ["--system=Yard"]);
  assert.deepEqual(states(verdicts), { "TP/LIGHTS": "skipped" });
});

test("an id is never taken for a flag or a file", async () => {
  const workspace = room();
  workspace.write("m/t/cases.arche", "case `--help` { expect 1 == 1 }\ncase m { expect 1 == 2 }");
  assert.deepEqual(states(await run(workspace, ["m", "--help"])), { m: "failed", "--help": "passed" });
});

test("a model with an error passes nothing, and the error stands at its line", async () => {
  const workspace = room();
  workspace.write("m/t/cases.arche", `${lampCases}const X = Y`);
  const verdicts = await run(workspace, ["TP/LIGHTS"]);
  assert.deepEqual(states(verdicts), { "TP/LIGHTS": "errored", model: "errored" });
  assert.equal(verdicts.get("TP/LIGHTS")?.remarks[0]?.place?.line, 12);
});

test("a model that was broken from the start fails a run of everything", async () => {
  const workspace = new Workspace({ "m/main.arche": "const X = Y" });
  const [job] = jobsOf(await findModels(workspace.archec, workspace.files), { include: undefined, exclude: new Set() });
  assert.ok(job);
  const [verdict] = verdictsOf(job, await runTrial(workspace.archec, { model: job.model }));
  assert.deepEqual([verdict?.state, verdict?.remarks[0]?.code], ["errored", "unresolved"]);
});

test("a gate that the cases do not meet fails the model", async () => {
  const workspace = room();
  const verdicts = await run(workspace, ["TP/LIGHTS"], workspace.archec, ["--fail-under=100"]);
  assert.deepEqual(states(verdicts), { "TP/LIGHTS": "passed", model: "errored" });
  assert.match(verdicts.get("model")?.remarks[0]?.text ?? "", /under 100%/);
});

const mishaps: Record<string, (workspace: Workspace) => Archec> = {
  "is missing": (workspace) => ({ ...workspace.archec, program: workspace.path("gone") }),
  "is another program": (workspace) => workspace.impostor("true"),
  "crashes after its report": (workspace) => workspace.impostor("real; kill -SEGV $$"),
  "fails without saying why": (workspace) => workspace.impostor("real; exit 1"),
  "cannot be used": (workspace) => workspace.impostor("real; exit 2"),
  "is cut off": (workspace) => workspace.impostor("real | head -c 150"),
  "has a later format": (workspace) => workspace.impostor(`real | sed -E 's/"format": ?1/"format": 2/'`),
  "reports another case": (workspace) => workspace.impostor("real | sed s/LIGHTS/OTHER/"),
  "runs another case": (workspace) => workspace.impostor('words[-1]="LATE"; real'),
  "has a new verdict": (workspace) => workspace.impostor(`real | sed -E 's/("verdict": ?)"pass"/\\1"unsure"/'`),
  "lacks a plugin folder": (workspace) => ({ ...workspace.archec, flags: ["--plugin-path=gone"] }),
};

for (const [what, archecIn] of Object.entries(mishaps))
  test(`a case that would pass is an error if archec ${what}`, async () => {
    const workspace = room();
    const verdict = (await run(workspace, ["TP/LIGHTS"], archecIn(workspace))).get("TP/LIGHTS");
    assert.equal(verdict?.state, "errored");
    assert.ok(verdict.remarks[0]?.text);
  });

test("the script in archec's place changes nothing by itself", async () => {
  const workspace = room();
  assert.deepEqual(states(await run(workspace, ["TP/LIGHTS"], workspace.impostor("real"))), { "TP/LIGHTS": "passed" });
});

test("cancelling ends a long run, with no verdict", { timeout: 20_000 }, async () => {
  const busy = "component C { fn f() every 1us { } }\nsystem S { part c: C }\ncase LONG { wait 1000h }";
  const workspace = new Workspace({ "main.arche": busy });
  const order = { model: workspace.path("main.arche"), flags: ["--max-steps=1000000000000"] };
  const trial = await runTrial(workspace.archec, order, AbortSignal.timeout(200));
  assert.deepEqual(trial.cases, []);
  assert.match(trial.errors[0]?.text ?? "", /SIGTERM/);
});

test("coverage marks each function, state, transition and link at its line", async () => {
  const workspace = room();
  const model = workspace.path("m/main.arche");
  const { coverage } = await runTrial(workspace.archec, { model, cases: ["TP/LIGHTS"], coverage: true });
  const files = linesByFile([coverage]);
  assert.deepEqual([...files.keys()], [model]);
  assert.deepEqual(
    files.get(model)?.map(({ line, hits, items }) => [line, hits, ...items.map((item) => `${item.kind} ${item.hits}`)]),
    [
      [6, 1, "function 1"],
      [7, 0, "function 0"],
      [9, 0, "state 2", "state 0"],
      [10, 1, "state 1"],
      [11, 1, "transition 1"],
      [12, 0, "transition 0"],
      [18, 0, "link 0"],
    ],
  );
});

test("coverage adds up over systems, but not over two items that look alike", () => {
  const item = (hits: number) => ({
    kind: "transition",
    name: "a: A -> B",
    element: "C: A -> B",
    file: "/m",
    line: 3,
    hits,
  });
  const hitsOf = (...jobs: number[][]) => linesByFile(jobs.map((job) => job.map(item))).get("/m")?.[0]?.hits;
  assert.deepEqual([hitsOf([0], [2], [1]), hitsOf([2, 0]), hitsOf([2, 0], [0, 1])], [3, 0, 1]);
});

test("what a part reaches counts for its component in every system, and not for another with the same base", async () => {
  const workspace = new Workspace({
    "main.arche": `message GO
component Base { in i receives GO; states { state A; state B
  A -> B on GO } }
component Lamp extends Base { in j receives GO
  fn lit() { }
  on j { lit() } }
component Horn extends Base { }
component Pair { part first: Source; part second: Lamp
  link first.o -> second.j }
component Source { out o sends GO }
system One { part a: Pair }
system Two { part b: Pair }
system Three { part horn: Horn }
case T1 { do send(a.second.i, GO()); do send(a.first.o, GO()); wait 1ms; expect a.second in B }
case T2 { expect 1 == 1 }
`,
  });
  const model = workspace.path("main.arche");
  const run = async (system: string, id: string) =>
    (await runTrial(workspace.archec, { model, system, cases: [id], coverage: true })).coverage;
  const missed = (...jobs: (readonly Covered[])[]) =>
    linesByFile(jobs)
      .get(model)
      ?.flatMap(({ line, hits }) => (hits === 0 ? [line] : []));
  const [one, two, three] = await Promise.all([run("One", "T1"), run("Two", "T2"), run("Three", "T2")]);
  assert.deepEqual([missed(two), missed(one, two), missed(one, three)], [[2, 3, 5, 9], [], [2, 3]]);
});
