import { basename, dirname, join } from "node:path/posix";
import type { TreeView } from "../../tree-view.ts";

const MODULE = /<(?:module|subproject)>\s*([^<]+?)\s*<\//g;
const SKIP_SETTING = /<(skipTests|maven\.test\.skip(\.exec)?)>\s*true\s*</;
const SUREFIRE_SKIP = /maven-surefire-plugin((?!<\/plugin>).)*<skip>\s*true\s*</s;

/** What holds with no profile chosen. */
async function pomIn(tree: TreeView, folder: string): Promise<string> {
  const text = (await tree.read(join(folder, "pom.xml"))) ?? "";
  const unlessActivated = (profile: string): string => (/<activeByDefault>\s*true|<jdk>/.test(profile) ? profile : "");
  return text.replace(/<!--.*?-->/gs, "").replace(/<profile>.*?<\/profile>/gs, unlessActivated);
}

/** The folders that a pom builds, its own among them. */
async function reactorOf(tree: TreeView, root: string): Promise<Set<string>> {
  const folders = new Set([root]);
  for (const folder of folders) {
    const pom = await pomIn(tree, folder);
    for (const [, module = ""] of pom.matchAll(MODULE)) {
      const path = join(folder, module).replace(/\/$/, "");
      folders.add(basename(path).endsWith(".xml") ? dirname(path) : path);
    }
  }
  return folders;
}

/** Whether a pom further up builds this folder. A module cannot be built without its siblings. */
export async function isModule(tree: TreeView, folder: string): Promise<boolean> {
  for (let above = folder; above !== "."; ) {
    above = dirname(above);
    if ((await reactorOf(tree, above)).has(folder)) return true;
  }
  return false;
}

/** Whether the project turns all its tests off unless it is asked for them. */
export async function skipsTests(tree: TreeView, root: string): Promise<boolean> {
  const pom = await pomIn(tree, root);
  return SKIP_SETTING.test(pom) || SUREFIRE_SKIP.test(pom);
}
