import { rm } from "node:fs/promises";
import { join, relative, resolve } from "node:path";
import picomatch from "picomatch";
import { messageOf } from "../../gate/schema/errors.ts";
import type { Trouble } from "../../gate/schema/evidence.ts";
import { POLICY_PATH } from "../../gate/schema/policy.ts";
import type { RunOutput } from "../ecosystems/ecosystem.ts";
import { filesWithin, LARGEST_READ_MB, readWithin } from "../isolation/confined.ts";
import type { Finished } from "../isolation/process.ts";
import type { Places, Workspace } from "../isolation/workspace.ts";
import { MEGABYTE } from "../limits.ts";
import { endOf } from "../trouble.ts";

/** What a finished run left for its runner to read. `seen` is the workspace as the run saw it. */
export function outputOf(
  { exitCode, stdout, output }: Finished,
  workspace: Workspace,
  seen: Places,
  root: string,
): RunOutput {
  return {
    exitCode,
    stdout,
    output,
    reports: (place, glob) => readReports(workspace, place, glob),
    pathOf: (printed) => relative(seen.tree, resolve(seen.tree, root, printed)),
  };
}

/** A report that was committed says nothing of this run. */
export async function removeOldReports({ places }: Workspace, glob: string): Promise<void> {
  for (const path of await matchingFiles(places.tree, glob)) await rm(join(places.tree, path));
}

export function unreadable(cause: unknown, { exitCode, output }: Finished): Trouble {
  return {
    kind: "report",
    error: `${messageOf(cause).slice(0, 500)} The command ended with exit code ${exitCode}:\n${endOf(output, 2000)}`,
    remedy: `Mend the test command, or set tests.command and tests.report (JUnit or TAP) in ${POLICY_PATH}.`,
  };
}

async function readReports(workspace: Workspace, place: keyof Places, glob: string): Promise<string[]> {
  const texts: string[] = [];
  let size = 0;
  for (const { host, prefix } of workspace.foldersBehind(place)) {
    for (const path of await matchingFiles(host, glob, prefix)) {
      const text = (await readWithin(host, path)) ?? "";
      size += text.length;
      if (size > LARGEST_READ_MB * MEGABYTE) throw new Error(`The reports are over ${LARGEST_READ_MB} MB.`);
      texts.push(text);
    }
  }
  return texts;
}

async function matchingFiles(folder: string, glob: string, prefix = ""): Promise<string[]> {
  const matches = picomatch(glob, { dot: true });
  return (await filesWithin(folder)).filter((path) => matches(join(prefix, path)));
}
