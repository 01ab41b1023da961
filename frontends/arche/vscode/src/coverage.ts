// Coverage by file and line, over all the jobs of a run.
import type { Covered } from "./trial";

export interface CoveredLine {
  readonly line: number;
  /** The least of its items', so a line is green only if all that it holds was reached. */
  readonly hits: number;
  readonly items: readonly Covered[];
}

function grouped<Key>(items: readonly Covered[], keyOf: (item: Covered) => Key): Map<Key, Covered[]> {
  const groups = new Map<Key, Covered[]>();
  for (const item of items) {
    const group = groups.get(keyOf(item)) ?? [];
    groups.set(keyOf(item), group);
    group.push(item);
  }
  return groups;
}

/** Systems may share a component. Two items of one job are never the same, even if they are of one element. */
function summed(jobs: readonly (readonly Covered[])[]): Covered[] {
  const sums = new Map<string, Covered>();
  for (const job of jobs)
    for (const [name, alike] of grouped(job, (item) => JSON.stringify([item.file, item.line, item.kind, item.element])))
      alike.forEach((item, index) => {
        const key = `${name}${index}`;
        sums.set(key, { ...item, hits: item.hits + (sums.get(key)?.hits ?? 0) });
      });
  return [...sums.values()];
}

export function linesByFile(jobs: readonly (readonly Covered[])[]): Map<string, CoveredLine[]> {
  const linesOf = (inFile: Covered[]) =>
    [...grouped(inFile, (item) => item.line)]
      .map(([line, items]) => ({
        line,
        items,
        hits: items.reduce((least, { hits }) => Math.min(least, hits), Infinity),
      }))
      .sort((a, b) => a.line - b.line);
  return new Map([...grouped(summed(jobs), (item) => item.file)].map(([file, items]) => [file, linesOf(items)]));
}
