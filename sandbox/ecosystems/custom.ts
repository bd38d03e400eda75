import { join } from "node:path/posix";
import type { TestResult } from "../../gate/schema/evidence.ts";
import type { Install, Runner, RunOutput } from "./ecosystem.ts";

/** The policy's `setup`. It may build as well as install, so its result serves one tree only. */
export function customInstall(command: string, directory: string): Install {
  return { command, directory, inputs: "tree", keeps: () => true, boundToPath: true };
}

/** The policy's `command`, run as it is written. With no `report`, it must print TAP. */
export function customRunner(command: string, root: string, report: string | undefined): Runner {
  const read = async (run: RunOutput): Promise<TestResult[]> => {
    const texts = report ? await run.reports("tree", join(root, report)) : [run.stdout];
    if (texts.length === 0) throw new Error(`The command wrote no file that matches ${report}.`);
    const [{ parseJunit }, { parseTap }] = await Promise.all([
      import("../reports/junit.ts"),
      import("../reports/tap.ts"),
    ]);
    return texts.flatMap((text) => (text.trimStart().startsWith("<") ? parseJunit(text, run.pathOf) : parseTap(text)));
  };
  return { name: "custom", usualCommand: command, invocation: () => ({ command, files: null, read }) };
}
