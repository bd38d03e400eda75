import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** Outranks every committed `.gitattributes`, so files keep their exact bytes and no diff is hidden. */
const ATTRIBUTES = "* -text -filter -ident !eol !working-tree-encoding !diff\n";

/** What installs and test runs leave behind is no part of a draft, even where `.gitignore` forgets it. */
const LITTER = ["node_modules", "__pycache__/", ".pytest_cache/", "*.egg-info/", ".venv"];

/** A store's second git directory, through which git converts files as the tree's attributes say. It has no filters. */
export const CONVERTING = "converting";

/** Lays out a bare repository whose every setting is ours. */
export function createStore(directory: string, objectFormat = "sha1"): void {
  if (!existsSync(join(directory, CONVERTING, "HEAD"))) layOut(join(directory, CONVERTING), objectFormat, true);
  if (existsSync(join(directory, "HEAD"))) return;
  mkdirSync(join(directory, "info"), { recursive: true });
  writeFileSync(join(directory, "info/attributes"), ATTRIBUTES);
  layOut(directory, objectFormat, true);
}

/** `git init` would cost a process and copy templates. */
export function layOut(directory: string, objectFormat: string, bare: boolean): void {
  for (const folder of ["objects/info", "refs", "info"]) mkdirSync(join(directory, folder), { recursive: true });
  // Some git libraries read no extensions.
  const isUsual = objectFormat === "sha1";
  const config = [
    `[core]\nrepositoryformatversion = ${isUsual ? 0 : 1}\nbare = ${bare}`,
    ...(isUsual ? [] : [`[extensions]\nobjectformat = ${objectFormat}`]),
    ...(bare ? ["[log]\nshowRoot = false"] : []),
    "[gc]\nautoDetach = false",
  ];
  writeFileSync(join(directory, "config"), `${config.join("\n")}\n`);
  writeFileSync(join(directory, "info/exclude"), `${LITTER.join("\n")}\n`);
  writeFileSync(join(directory, "HEAD"), "ref: refs/heads/unused\n");
}
