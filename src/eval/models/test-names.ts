import type { TestResult } from "../../../gate/schema/evidence.ts";

/** How runners join groups and titles: pytest and cargo, go, jest and mocha, vitest, JUnit. */
const JOINTS = ["::", "/", " ", " > ", "."];

/** The names that did not pass. A name that no test has did not, and one that several share needs them all. */
export function notPassing(names: string[], results: TestResult[]): string[] {
  const passes = new Map<string, boolean>();
  for (const result of results) {
    for (const name of spellingsOf(result)) passes.set(name, (passes.get(name) ?? true) && result.status === "passed");
  }
  return names.filter((name) => !passes.get(name));
}

function spellingsOf({ id, title, file }: TestResult): string[] {
  const parts = id.split(" > ");
  const withinFile = file === null ? parts : parts.slice(1);
  const joined = JOINTS.flatMap((joint) => [parts.join(joint), withinFile.join(joint)]);
  return [title, ...joined, ...(file?.endsWith(".py") ? unittestSpellings(file, withinFile) : [])];
}

/** `test_x (package.module.Class)`, where the package may start at any folder. Since Python 3.11 it ends `.test_x`. */
function unittestSpellings(file: string, [group, method]: string[]): string[] {
  const folders = file.slice(0, -".py".length).split("/");
  return folders.flatMap((_, start) => {
    const owner = [...folders.slice(start), group].join(".");
    return [`${method} (${owner})`, `${method} (${owner}.${method})`];
  });
}
