// Chooses the unchanged files that a patch may have broken. It goes by their text, so both sides choose the same.
import { basename, dirname } from "node:path";
import { ts } from "./compiler.mjs";
import { importsOf } from "./modules.mjs";
import { packageOf } from "./packages.mjs";
import { isTest, sources, textOf } from "./tree.mjs";

const stemOf = (path) => basename(path).replace(/\.[^.]+$/, "");

/** How a specifier for the file may end. */
function endingsOf(path) {
  const { name } = packageOf(path)?.manifest ?? {};
  const names = [stemOf(path), ...(stemOf(path) === "index" ? [basename(dirname(path)), ".", "..", name] : [])];
  return names.filter((each) => typeof each === "string").map(RegExp.escape);
}

const passesOn = (path) => stemOf(path) === "index" || importsOf(path).some(({ node }) => ts.isExportDeclaration(node));

export function usersOf(changed) {
  const users = new Set();
  const candidates = sources.filter((path) => !isTest(path) && !changed.includes(path));
  for (let modules = changed; modules.length > 0; ) {
    const pattern = new RegExp(`["'/#](${[...new Set(modules.flatMap(endingsOf))].join("|")})(\\.\\w+|/)?["']`);
    const found = candidates.filter((path) => !users.has(path) && pattern.test(textOf(path)));
    for (const path of found) users.add(path);
    modules = found.filter(passesOn);
  }
  return [...users];
}
