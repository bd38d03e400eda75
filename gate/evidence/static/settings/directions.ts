import { TOOLS } from "../../../facts/checks/tools.ts";
import type { SettingKind } from "../../../languages/parts/runner-settings.ts";
import { weakerOptions, weakerScript } from "./commands.ts";
import type { Files, Kind } from "./files.ts";

/** Says how a setting's values came to demand less, or null. An absent setting has no values. */
type Direction = (before: string[], after: string[], files: Files) => string | null;

const gained = (before: string[], after: string[]): string[] => after.filter((value) => !before.includes(value));
const isOn = ([value = ""]: string[]): boolean => /^(true|1|yes|on)$/i.test(value);
const SEVERITIES = [/^(off|0|allow|none|false)$/, /^(warn(ing)?|1|info)$/, /^(error|2|deny|forbid)$/];
const severityOf = ([value = ""]: string[]): number => SEVERITIES.findIndex((words) => words.test(value));

const excludes =
  (kind: Kind): Direction =>
  (before, after, files) => {
    const file = files.named(gained(before, after), kind);
    return file && files.named(before, kind) !== file ? `now leaves out ${file}` : null;
  };
const includes =
  (kind: Kind): Direction =>
  (before, after, files) => {
    const file =
      files.leftOut(before, after, kind) ??
      files.named(
        gained(before, after).flatMap((glob) => (glob.startsWith("!") ? glob.slice(1) : [])),
        kind,
      );
    return file ? `no longer takes in ${file}` : null;
  };
const mustNotGrow: Direction = (before, after) =>
  gained(before, after).length > 0 ? `gains ${gained(before, after).join(", ")}` : null;
const mustNotShrink: Direction = (before, after) => {
  // With no selection a linter falls back on its defaults, which may be wider.
  if (after.length === 0) return null;
  const lost = before.filter((value) => !after.some((kept) => kept === "ALL" || value.startsWith(kept)));
  return lost.length > 0 ? `loses ${lost.join(", ")}` : null;
};
const mustNotFall: Direction = ([before], [after = "0"]) =>
  Number.parseFloat(after) < Number.parseFloat(before ?? "") ? `falls from ${before} to ${after}` : null;
const mustStayOn: Direction = (before, after) =>
  (isOn(before) && !isOn(after)) || (before.length === 0 && /^false$/i.test(after[0] ?? "")) ? "is switched off" : null;
const mustStayOff: Direction = (before, after) => (!isOn(before) && isOn(after) ? "is switched on" : null);
const severity: Direction = (before, after) => {
  const [was, is] = [severityOf(before), severityOf(after)];
  return is >= 0 && (is < was || (is === 0 && was < 0)) ? `is lowered to ${after[0]}` : null;
};

/** The first whose pattern matches a key applies. */
const DIRECTIONS: [SettingKind, Direction][] = [
  ["script", weakerScript],
  ["options", weakerOptions],
  ["excludedCode", excludes("code")],
  ["includedCode", includes("code")],
  ["threshold", mustNotFall],
  ["excludedTests", excludes("tests")],
  ["includedTests", includes("tests")],
  ["exemptions", mustNotGrow],
  ["leniency", mustStayOff],
  ["strictness", mustStayOn],
  ["selection", mustNotShrink],
  ["severity", severity],
];

/** By the file's name and the setting's dotted key together. */
export const directionOf = (key: string): Direction | undefined =>
  DIRECTIONS.find(([kind]) => TOOLS.some(({ keys }) => keys?.[kind]?.test(key)))?.[1];
