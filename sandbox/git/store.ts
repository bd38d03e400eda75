import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** Outranks every committed `.gitattributes`, so files keep their exact bytes and no diff is hidden. */
const ATTRIBUTES = "* -text -filter -ident !eol !working-tree-encoding !diff\n";

/** What installs and test runs leave behind is no part of a draft, even where `.gitignore` forgets it. */
const LITTER = ["node_modules", "__pycache__/", ".pytest_cache/", "*.egg-info/", ".venv"];

/** Lays out a bare repository whose every setting is ours. `git init` would cost a process and copy templates. */
export function createStore(directory: string, objectFormat = "sha1"): void {
  if (existsSync(join(directory, "HEAD"))) return;
  for (const folder of ["objects/info", "refs", "info"]) mkdirSync(join(directory, folder), { recursive: true });
  const config = [
    "[core]\nrepositoryformatversion = 1\nbare = true",
    `[extensions]\nobjectformat = ${objectFormat}`,
    "[log]\nshowRoot = false",
    "[gc]\nautoDetach = false",
  ];
  writeFileSync(join(directory, "config"), `${config.join("\n")}\n`);
  writeFileSync(join(directory, "info/attributes"), ATTRIBUTES);
  writeFileSync(join(directory, "info/exclude"), `${LITTER.join("\n")}\n`);
  writeFileSync(join(directory, "HEAD"), "ref: refs/heads/unused\n");
}
