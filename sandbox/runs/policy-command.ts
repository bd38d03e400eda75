import { join } from "node:path/posix";
import { callsOf } from "../ci/calls.ts";
import { runnersOf } from "../ci/detection/runners.ts";
import type { Ecosystem } from "../ecosystems/ecosystem.ts";
import { ECOSYSTEMS } from "../ecosystems/ecosystems.ts";
import { stepsOf, unquote } from "../ecosystems/shell.ts";
import type { TreeView } from "../tree-view.ts";

/** A command such as `mkdir -p data && DEBUG=1 pytest`, parted at its last step. */
export interface Parted {
  /** Where a `cd` at its start leads, from the repository's root. */
  root: string;
  before: string;
  command: string;
}

/** The languages whose runners a script calls. */
async function calledBy(base: TreeView, folder: string, script: string): Promise<Ecosystem[]> {
  const calls = await callsOf(base, { script, folder });
  return ECOSYSTEMS.filter((each) => calls.some(({ words }) => runnersOf(each).callIn(words)));
}

/** The languages whose runner a command calls, then those whose program it does. */
export async function ecosystemsFor(base: TreeView, root: string, command: string): Promise<Ecosystem[]> {
  const programs = (await callsOf(base, { script: command, folder: root })).map(({ words }) => words[0]);
  const used = ECOSYSTEMS.filter(({ program }) => programs.some((each) => each === program || `${each}3` === program));
  return [...new Set([...(await calledBy(base, root, command)), ...used])];
}

/** Null where there is nothing to part, or an earlier step runs tests too or changes folder. */
export async function parted(base: TreeView, root: string, command: string): Promise<Parted | null> {
  const [cd = "", folder = "."] = /^\s*cd +([\w./'"-]+) *&&/.exec(command) ?? [];
  const text = command.slice(cd.length).trim();
  const steps = stepsOf(text);
  const last = steps.at(-1) ?? [];
  const joint = [...text.matchAll(/&&|[;\n]/g)].find(
    ({ 0: mark, index }) => JSON.stringify(stepsOf(text.slice(index + mark.length))) === JSON.stringify([last]),
  );
  const start = steps.length > 1 ? text.slice(0, joint?.index ?? 0).trim() : "";
  const assignments = last.slice(
    0,
    Math.max(
      0,
      last.findIndex((word) => !/^\w+=/.test(word)),
    ),
  );
  const moved = join(root, unquote(folder), ".").replace(/\/$/, "");
  if ((steps.length > 1 && !joint) || steps.some(([program]) => program === "cd") || moved.startsWith(".."))
    return null;
  if ((!cd && !start && assignments.length === 0) || (await calledBy(base, moved, start)).length > 0) return null;
  const before = [
    ...(start ? [`{ ${start}\n} || ${joint?.[0] === "&&" ? "false" : ":"}`] : []),
    ...assignments.map((each) => `export ${each}`),
  ];
  return { root: moved, before: before.join("\n"), command: last.slice(assignments.length).join(" ") };
}
