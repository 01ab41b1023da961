// Starting the program.
import { spawn } from "node:child_process";
import { homedir } from "node:os";
import * as path from "node:path";

export interface Archec {
  readonly program: string;
  /** What every command is given. */
  readonly flags: readonly string[];
  /** Where it runs. The paths in its reports start from here. */
  readonly folder: string;
}

export interface Exit {
  /** Undefined if it could not be started, or was killed. */
  readonly status: number | undefined;
  readonly stdout: string;
  /** How it ended and what it said, for when that is all there is to show. */
  readonly account: string;
}

export interface Choice {
  readonly path: string;
  readonly pluginPaths: readonly string[];
  readonly arguments: readonly string[];
}

export function expanded(text: string, folder: string): string {
  return text.replace(/^~(?=$|\/)/, () => homedir()).replaceAll("${workspaceFolder}", () => folder);
}

export function archecOf(choice: Choice, folder: string): Archec {
  const name = expanded(choice.path.trim(), folder) || "archec";
  return {
    program: name === path.basename(name) ? name : path.resolve(folder, name),
    flags: [
      ...choice.pluginPaths.map((each) => `--plugin-path=${path.resolve(folder, expanded(each, folder))}`),
      ...choice.arguments.map((each) => expanded(each, folder)),
    ],
    folder,
  };
}

function whyNotStarted(archec: Archec, error: NodeJS.ErrnoException): string {
  const where = path.isAbsolute(archec.program) ? "does not exist" : "is not on the PATH";
  const reason = error.code === "ENOENT" ? where : `cannot be started (${error.code ?? error.message})`;
  return `${archec.program} ${reason}. Install archec, or give its place in the setting arche.path.`;
}

/** Never rejects. `signal` ends the program. */
export function execute(archec: Archec, command: string, words: string[], signal?: AbortSignal): Promise<Exit> {
  return new Promise<Exit>((resolve, reject) => {
    const child = spawn(archec.program, [command, ...archec.flags, ...words], {
      cwd: archec.folder,
      stdio: ["ignore", "pipe", "pipe"],
      signal,
    });
    child.on("error", (error) => {
      // One that was cancelled is awaited, since it may still be writing files.
      if (child.pid === undefined) reject(error);
    });
    let stdout = "";
    let stderr = "";
    child.stdout.setEncoding("utf8").on("data", (text: string) => (stdout += text));
    child.stderr.setEncoding("utf8").on("data", (text: string) => (stderr += text));
    child.on("exit", () => {
      // A wrapper script's children would keep the pipes open.
      if (signal?.aborted) for (const stream of [child.stdout, child.stderr]) stream.destroy();
    });
    child.on("close", (status, killer) => {
      const ending = status === null ? `was ended by ${killer ?? "a signal"}` : `ended with status ${status}`;
      resolve({ status: status ?? undefined, stdout, account: `archec ${command} ${ending}.\n${stderr}`.trim() });
    });
  }).catch((error: unknown) => ({ status: undefined, stdout: "", account: whyNotStarted(archec, error as Error) }));
}
