// Models as the Test Explorer's tree: a model, its systems if it has several, their plans, and the cases.
import type { Listed, Model, Suite } from "./discovery";
import type { Place } from "./trial";

export interface Node {
  /** Unique in the whole tree, and the same after an edit. */
  readonly key: string;
  readonly label: string;
  readonly description?: string;
  readonly file?: string;
  readonly line?: number;
  readonly error?: string;
  readonly children: readonly Node[];
}

/** The cases that one run of archec is to take. */
export interface Job {
  readonly model: string;
  readonly system: string | undefined;
  /** The node that shows a failure of the run as a whole. */
  readonly key: string;
  readonly cases: readonly { readonly key: string; readonly id: string }[];
}

const modelKey = (model: Model) => JSON.stringify([model.file]);
const suiteKey = (model: Model, suite: Suite) =>
  suite.system === undefined ? modelKey(model) : JSON.stringify([model.file, suite.system]);
const keyIn = (model: Model, suite: Suite, kind: "plan" | "case", id: string) =>
  JSON.stringify([model.file, suite.system, kind, id]);

function planOf(listed: Listed): string | undefined {
  return listed.id.includes("/") ? listed.id.slice(0, listed.id.indexOf("/")) : undefined;
}

function suiteNodes(model: Model, suite: Suite): Node[] {
  const nodes: Node[] = [];
  const plans = new Map<string, Node[]>();
  const casesOf = (plan: string, { file }: Place) => {
    const children = plans.get(plan) ?? [];
    if (!plans.has(plan)) nodes.push({ key: keyIn(model, suite, "plan", plan), label: plan, file, children });
    plans.set(plan, children);
    return children;
  };
  for (const listed of suite.cases) {
    const plan = planOf(listed);
    (plan === undefined ? nodes : casesOf(plan, listed.declared)).push({
      key: keyIn(model, suite, "case", listed.id),
      label: listed.id.slice(plan === undefined ? 0 : plan.length + 1),
      description: listed.title,
      ...listed.declared,
      children: [],
    });
  }
  return nodes;
}

function modelNode(model: Model, label: string): Node {
  const children = model.suites.flatMap((suite) => {
    const nodes = suiteNodes(model, suite);
    if (suite.system === undefined || nodes.length === 0) return nodes;
    return [{ key: suiteKey(model, suite), label: suite.system, description: "system", children: nodes }];
  });
  return { key: modelKey(model), label, file: model.file, error: model.errors[0]?.text, children };
}

export function treeOf(models: readonly Model[], labelOf: (file: string) => string): Node[] {
  const nodes = models.map((model) => modelNode(model, labelOf(model.file)));
  return nodes.filter((node) => node.children.length > 0 || node.error !== undefined);
}

/** A slip while typing should not empty the tree, so a model with errors keeps the cases that it had. */
export function keepingCases(fresh: readonly Model[], before: readonly Model[]): Model[] {
  return fresh.map((model) => {
    const old = model.errors.length > 0 ? before.find((each) => each.file === model.file) : undefined;
    return old === undefined ? model : { ...model, suites: old.suites };
  });
}

/** Of a request to run: the keys of the nodes that it includes, or undefined for all, and of those that it excludes. */
export interface Selection {
  readonly include: ReadonlySet<string> | undefined;
  readonly exclude: ReadonlySet<string>;
}

export function jobsOf(models: readonly Model[], { include, exclude }: Selection): Job[] {
  const wanted = (keys: string[]) =>
    keys.some((key) => include?.has(key) ?? true) && !keys.some((key) => exclude.has(key));
  return models.flatMap((model) => {
    const jobs = model.suites.flatMap((suite): Job[] => {
      const around = [modelKey(model), suiteKey(model, suite)];
      const cases = suite.cases.flatMap((listed) => {
        const key = keyIn(model, suite, "case", listed.id);
        return wanted([...around, keyIn(model, suite, "plan", planOf(listed) ?? ""), key])
          ? [{ key, id: listed.id }]
          : [];
      });
      return cases.length > 0 ? [{ model: model.file, system: suite.system, key: suiteKey(model, suite), cases }] : [];
    });
    // A broken model with no known case is run too, so that its errors fail the run.
    const showsErrors = jobs.length === 0 && model.errors.length > 0 && wanted([modelKey(model)]);
    return showsErrors
      ? [{ model: model.file, system: model.suites[0]?.system, key: modelKey(model), cases: [] }]
      : jobs;
  });
}
