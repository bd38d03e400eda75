import { derived } from "../../derived.ts";
import { languageFor, treeOf } from "../../languages/index.ts";
import type { FileVersion } from "../../schema/patch.ts";
import { firstLine } from "../../syntax/nodes.ts";

const LONGEST_NAME = 200;

export const unquote = (literal: string): string => literal.replace(/^[a-z]{0,2}["'`]{1,3}|["'`]{1,3}$/gi, "");
export const joinName = (owner: string, member: string): string => `${owner}.${member}`.slice(-LONGEST_NAME);
/** A module or a path as a dotted name, without a scheme such as `node:`. */
export const moduleName = (specifier: string): string => specifier.replace(/^\w+:(?!:)/, "").replace(/::|\//g, ".");

export interface Import {
  /** Dotted. */
  name: string;
  /** What the file calls it. */
  local: string | undefined;
  line: number;
}

export const importsOf = derived((file: FileVersion): Import[] => {
  const root = treeOf(file);
  const found = (root && languageFor(file.path)?.flows?.imports?.findAll(root)) ?? [];
  return found.map((node) => {
    const [module = "", member, local] = ["MODULE", "NAME", "LOCAL"].map((name) => node.getMatch(name)?.text());
    const owner = moduleName(unquote(module));
    // The local name of a module such as "./http" or "a-b" says more than its path does.
    const renames = member || /^\w+(\.\w+)*$/.test(owner);
    return {
      name: member ? joinName(owner, member) : owner,
      local: renames ? (local ?? member) : undefined,
      line: firstLine(node),
    };
  });
});
