import { join } from "node:path/posix";
import { at, listOf, readDocument } from "../../gate/syntax/documents.ts";
import { foldersAbove, type TreeView } from "../tree-view.ts";
import type { Ask, Runtime } from "./runtime.ts";

const MISE_FILES = ["mise.toml", ".mise.toml", ".config/mise.toml", ".config/mise/config.toml", ".mise/config.toml"];

export interface Written {
  path: string;
  text: string;
}

/** Those that exist. */
export function filesAt(tree: TreeView, paths: string[]): Promise<Written[]> {
  const read = async (path: string): Promise<Written> => ({ path, text: (await tree.read(path)) ?? "" });
  return Promise.all(paths.filter((path) => tree.files.has(path)).map(read));
}

/** The files of these names in a folder and above it, nearest first. */
export function filesAbove(tree: TreeView, root: string, names: string[]): Promise<Written[]> {
  const paths = foldersAbove(join(root, "file")).flatMap((folder) => names.map((name) => join(folder, name)));
  return filesAt(tree, paths);
}

/** None unless the value is a version's text. */
export function askOf(source: string, value: unknown, strength: Ask["strength"], isMinimum?: boolean): Ask[] {
  const text = typeof value === "string" || typeof value === "number" ? String(value).trim() : "";
  return text ? [{ source, text, strength, ...(isMinimum && { isMinimum }) }] : [];
}

/** Less comments and blank lines. */
export const linesOf = (text: string): string[] =>
  text.split("\n").flatMap((line) => line.replace(/#.*/s, "").trim() || []);

/** What version managers' files pin, nearest first. */
export async function pinsIn(tree: TreeView, root: string, { versionFiles, tools }: Runtime): Promise<Ask[]> {
  const files = await filesAbove(tree, root, [...versionFiles, ...MISE_FILES, ".tool-versions"]);
  return files.flatMap((file) => askOf(file.path, versionsIn(file, tools).join(" || "), "pin"));
}

function versionsIn({ path, text }: Written, tools: string[]): unknown[] {
  if (path.endsWith(".toml")) {
    const entries = tools.flatMap((tool) => listOf(at(readDocument("toml", text), "tools", tool)));
    return entries.map((entry) => at(entry, "version") ?? entry);
  }
  if (!path.endsWith(".tool-versions")) return linesOf(text);
  const rows = linesOf(text).map((line) => line.split(/\s+/));
  return rows.flatMap(([tool = "", ...versions]) => (tools.includes(tool) ? versions : []));
}
