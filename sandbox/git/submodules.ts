import { git, records } from "./command.ts";
import { GITLINK_MODE } from "./raw-diff.ts";
import type { Repository } from "./repository.ts";

export interface Submodule {
  name: string;
  path: string;
  url: string;
  commit: string;
}

/** Those that a recursive clone fills. It leaves the folder of any other gitlink empty. */
export async function submodulesOf(repository: Repository, tree: string): Promise<Submodule[]> {
  const entries = await repository.listFiles(tree);
  const commits = new Map(entries.filter(({ mode }) => mode === GITLINK_MODE).map(({ path, blob }) => [path, blob]));
  const settings = commits.size > 0 ? await repository.readFile(tree, ".gitmodules") : null;
  return (settings ? await declaredIn(settings) : []).flatMap(({ name, path = "", url, update }) => {
    const commit = commits.get(path);
    if (!commit || !url || update === "none") return [];
    commits.delete(path);
    return { name, path, url, commit };
  });
}

type Declared = { name: string } & Partial<Record<"path" | "url" | "update", string>>;

/** The sections of a `.gitmodules`, as git reads them. */
export async function declaredIn(input: string): Promise<Declared[]> {
  const byName = new Map<string, Declared>();
  for (const record of records(await git(["config", "--no-includes", "-f", "-", "-lz"], { input, cwd: "/" }))) {
    const [, name, key, value] = /^submodule\.(.+)\.(path|url|update)\n(.*)$/s.exec(record) ?? [];
    if (name && key) byName.set(name, { ...byName.get(name), name, [key]: value });
  }
  return [...byName.values()];
}
