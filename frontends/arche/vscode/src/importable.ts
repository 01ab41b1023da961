// Which files a model may import. archec is asked, since its plugins decide that.
import { type Archec, execute } from "./archec";

interface Report {
  readonly plugins: readonly { readonly kind: string; readonly file_types: readonly string[] }[];
}

/** In lower case, with their dots. Only Arche's own, if archec does not tell. */
export async function importableTypes(archec: Archec, signal?: AbortSignal): Promise<string[]> {
  const { stdout } = await execute(archec, "plugins", ["--json"], signal);
  try {
    const frontends = (JSON.parse(stdout) as Report).plugins.filter((plugin) => plugin.kind === "frontend");
    return [".arche", ...frontends.flatMap((plugin) => plugin.file_types)];
  } catch {
    return [".arche"];
  }
}

export function hasType(file: string, types: readonly string[]): boolean {
  return types.some((type) => file.toLowerCase().endsWith(type));
}
