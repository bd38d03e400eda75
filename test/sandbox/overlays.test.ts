import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { Jail } from "../../sandbox/isolation/jail.ts";
import { probeBubblewrap } from "../../sandbox/isolation/probe.ts";
import { Workspace } from "../../sandbox/isolation/workspace.ts";
import { timeLimit } from "../../sandbox/job.ts";
import { limitsFrom } from "../../sandbox/limits.ts";
import { scratchFolder } from "../support/repository.ts";

const limits = limitsFrom({ ASSAY_SANDBOX_MEMORY_MB: "40" });
const settings = { loginFiles: [], hidden: [], env: process.env, limits };

test.for([
  ["is capped", 'head -c 11000000 /dev/zero > "$HOME/big"', /No space left/],
  ["gives a command no capabilities", 'touch "$HOME/a"; id -u; grep CapEff /proc/self/status', /^1000\nCapEff:\s+0+\n/],
])("an overlay in memory %s, and leaves nothing on disk", async ([, script, output], { skip }) => {
  const bubblewrap = await probeBubblewrap(settings, scratchFolder());
  skip(!(await bubblewrap.hasOverlays("memory")));
  const [lower, workspace] = [scratchFolder(), await Workspace.create(scratchFolder())];
  await workspace.addOverlay(lower, "home", "memory");
  const time = timeLimit("It", 1, "none");
  const finished = await new Jail({ ...settings, bubblewrap }).run(workspace, {
    script,
    directory: ".",
    toolchains: [],
    time,
  });
  expect(finished.output).toMatch(output);
  expect([lower, workspace.places.home, workspace.memoryFolder].flatMap((folder) => readdirSync(folder))).toEqual([]);
});
