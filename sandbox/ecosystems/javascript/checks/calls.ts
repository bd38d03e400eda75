import { basename, join } from "node:path/posix";
import type { CheckSite } from "../../../checks/checker.ts";
import { foldersAbove } from "../../../tree-view.ts";
import { quote } from "../../shell.ts";
import { manifestAt, wantedBy } from "../manifest.ts";

export const programOf = (words: string[]): string => basename(words[0] ?? "");

/** Whether one of the words is this option, with or without `=value`. */
export const hasOption = (words: string[], option: RegExp): boolean =>
  words.some((word) => option.test(word.replace(/=.*/, "")));

/** The words without these switches, and without these options and their values. */
export function withoutOptions(words: string[], switches: RegExp, valued: RegExp): string[] {
  return words.filter(
    (word, at) => !hasOption([word], switches) && !hasOption([word], valued) && !valued.test(words[at - 1] ?? ""),
  );
}

const foldersFrom = (root: string): string[] => foldersAbove(join(root, "package.json"));

/** A script that runs one of the programs that the project installs. */
export function commandOf(words: string[], { root }: CheckSite): string {
  const bins = foldersFrom(root).map((folder) => `"$ASSAY_TREE"/${quote(join(folder, "node_modules/.bin"))}`);
  return `export PATH=${bins.join(":")}:"$PATH"\n${words.join(" ")}`;
}

/** Whether the project's folder has a file of such a name, and the project depends on the package that reads it. */
export async function isSetUp({ base, root }: CheckSite, settings: RegExp, tool: string): Promise<boolean> {
  if (!base.files.keys().some((path) => settings.test(basename(path)) && path === join(root, basename(path))))
    return false;
  const manifests = await Promise.all(foldersFrom(root).map((folder) => manifestAt(base, folder).catch(() => null)));
  return manifests.some((manifest) => manifest && tool in wantedBy(manifest));
}
