import { join } from "node:path";
import { messageOf } from "../../gate/schema/errors.ts";
import type { FileCoverage } from "../../gate/schema/evidence.ts";
import type { RunOutput } from "../ecosystems/ecosystem.ts";
import type { LinesRun } from "../reports/coverage.ts";
import type { TreeView } from "../tree-view.ts";

/** What the policy's coverage report said of one run. */
export type Coverage = { files: LinesRun } | { error: string };

/** A report that cannot be read changes nothing that the run showed. */
export async function readCoverage(run: RunOutput, tree: TreeView, root: string, glob: string): Promise<Coverage> {
  try {
    const reports = await run.reports("tree", join(root, glob));
    if (reports.length === 0) return { error: `The command wrote no file that matches ${glob}.` };
    const { parseCoverage } = await import("../reports/coverage.ts");
    const fileOf = (printed: string) => [run.pathOf(printed)].find((path) => tree.files.has(path));
    return { files: parseCoverage(reports, fileOf) };
  } catch (error) {
    return { error: messageOf(error).slice(0, 200) };
  }
}

/** What the projects that test a file say of it together. One that has no report may have run any line. */
export function coverageOfFile(path: string, projects: (Coverage | undefined)[]): FileCoverage[] {
  const said: Map<number, boolean>[] = [];
  for (const coverage of projects) {
    if (!coverage) return [];
    if ("error" in coverage) return [{ path, unrun: [], error: coverage.error }];
    said.push(coverage.files.get(path) ?? new Map());
  }
  const listed = new Set(said.flatMap((lines) => [...lines.keys()]));
  const unrun = [...listed].filter((line) => !said.some((lines) => lines.get(line)));
  return unrun.length > 0 ? [{ path, unrun }] : [];
}
