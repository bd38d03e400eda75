import { join } from "node:path/posix";
import type { Table } from "./manifest.ts";

/** A Poetry or Pipenv table as the installer's arguments. `folder` is where its paths start. */
export function requirementsIn(table: Table | undefined, folder: string): string[] {
  const wanted = Object.entries(table ?? {}).filter(([name, { optional }]) => name !== "python" && !optional);
  return wanted.map(([name, { version = "*", path, extras, markers }]) => {
    const features = extras.length > 0 ? `[${extras.join(",")}]` : "";
    if (path) return `./${join(folder, path)}${features}`;
    return `${name}${features}${specifierOf(version)}${markers ? `; ${markers}` : ""}`;
  });
}

/** Poetry's `^1.2`, `~1.2` and bare `1.2` in the standard notation, which has no "or". */
export function specifierOf(constraint: string): string {
  if (constraint.trim() === "*" || constraint.includes("|")) return "";
  const clauses = [...constraint.matchAll(/([\^~<>=!]*)\s*(\d[\w.*+]*)/g)];
  return clauses.map(([, operator = "", version = ""]) => clauseOf(operator, version)).join(",");
}

function clauseOf(operator: string, version: string): string {
  if (operator !== "^" && operator !== "~") return `${operator.replace(/^=?$/, "==")}${version}`;
  const numbers = version.split(".").map((part) => Number.parseInt(part, 10));
  const isFixed = (number: number, index: number): boolean => (operator === "^" ? number > 0 : index === 1);
  const last = numbers.findIndex((number, index) => isFixed(number, index) || index === numbers.length - 1);
  const ceiling = numbers.slice(0, last + 1).map((number, index) => number + Number(index === last));
  return `>=${version},<${ceiling.join(".")}`;
}
