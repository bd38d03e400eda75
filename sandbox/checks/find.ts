import type { Project } from "../runs/project.ts";
import type { Checker, CheckSite, Tool } from "./checker.ts";

export function checkerOf(tool: Tool, words: string[], origin: Checker["origin"], site: CheckSite): Checker {
  return {
    name: tool.name,
    kind: tool.kind,
    origin,
    command: words.join(" "),
    invocation: async () => tool.invocation(words, site),
    toolchains: async (job) => (await tool.toolchains?.(job, site)) ?? [],
  };
}

/** The project's own checks, then the floor. All come from the base, so a patch cannot choose what checks it. */
export async function findCheckers({ ecosystems }: Project, site: CheckSite): Promise<Checker[]> {
  const all = ecosystems.flatMap(({ checks }) => checks ?? []);
  const found: Checker[] = [];
  for (const tool of all.flatMap(({ tools }) => tools)) {
    const words = await tool.usualCall?.(site);
    if (words) found.push(checkerOf(tool, words, "project", site));
  }
  const floor = await Promise.all(all.map((each) => each.floor(site, found)));
  return [...found, ...floor.flat()];
}
