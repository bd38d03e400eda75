import type { Check, CheckRun } from "../../gate/schema/checks.ts";
import type { Tester } from "../runs/tester.ts";
import type { Checker } from "./checker.ts";
import { NOT_RUN, runCheck } from "./run.ts";

/** The trees that a check runs on, besides the base. */
export interface Comparison {
  head: string;
  /** Head without the suppressions that the patch adds. */
  lifted: string | undefined;
  /** Head with the base's settings in `paths`. */
  settings: { tree: string; paths: string[] } | null;
  checkersAtHead(): Promise<Checker[]>;
}

const isClean = (run: CheckRun | null): boolean => !run || (run.exitCode === 0 && run.diagnostics.length === 0);

/** Runs one check at head, and on the base only if it has something to say. */
export async function compare(tester: Tester, checker: Checker, comparison: Comparison): Promise<Check[]> {
  const { name, kind, command, folder: root = tester.project.root } = checker;
  const { settings } = comparison;
  const canBeQuietened = kind !== "format" && !checker.onlyParses;
  const runOn = (tree?: string) => (tree && canBeQuietened ? runCheck(tester, checker, tree, comparison.head) : null);
  const [head, lifted, asOnBase] = await Promise.all([
    runCheck(tester, checker, comparison.head),
    runOn(comparison.lifted),
    // The floor has settings of its own.
    checker.origin === "assay" ? null : runOn(settings?.tree),
  ]);
  if (!head) return [];
  const isSilent = [head, lifted, asOnBase].every(isClean);
  const ran = isSilent ? null : await runCheck(tester, checker, tester.job.base.tree);
  // A base with nothing to check has no errors, but does not show that the tool works.
  const base = ran ?? (isSilent || head.trouble ? null : { ...NOT_RUN, exitCode: 0 });
  const others = {
    ...(base && { base }),
    ...(lifted && { lifted }),
    ...(asOnBase && settings && { withBaseSettings: { ...asOnBase, paths: settings.paths } }),
  };
  const origin = isClean(head) ? checker.origin : await originAtHead(checker, comparison);
  return [{ name, root, kind, origin, command, head, ...others }];
}

/** Where the patch changes the command itself, the old one's failure does not prove that CI will fail. */
async function originAtHead({ origin, command, folder }: Checker, comparison: Comparison): Promise<Check["origin"]> {
  if (origin !== "ci") return origin;
  const isSame = (each: Checker): boolean =>
    each.origin === origin && each.command === command && each.folder === folder;
  return (await comparison.checkersAtHead()).some(isSame) ? origin : "project";
}
