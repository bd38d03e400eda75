import { git as runGit } from "../../../sandbox/git/command.ts";
import { type Check, ok, wrong } from "../check.ts";

const OLDEST_NODE = "24";
/** Ubuntu 22.04's. */
const OLDEST_GIT = "2.34";

function atLeast(name: string, oldest: string, version: () => Promise<string>): Check {
  const cure = `Install ${name} ${oldest} or later.`;
  return {
    name,
    cure,
    async observe() {
      const found = await version();
      return found.localeCompare(oldest, "en", { numeric: true }) >= 0 ? ok(found) : wrong(`${found} is too old`, cure);
    },
  };
}

export const node = atLeast("Node", OLDEST_NODE, async () => process.versions.node);

export const git = atLeast("git", OLDEST_GIT, async () =>
  String(await runGit(["--version"]))
    .replace("git version", "")
    .trim(),
);
