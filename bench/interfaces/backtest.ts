import { execa } from "execa";
import * as z from "zod";
import { createRepository } from "../tools/repository.ts";
import { timeCommand } from "./command.ts";
import { functions, repeat, sourceFiles } from "./generated.ts";
import { type Ladder, typical } from "./ladder.ts";

const FILES = sourceFiles(50, 20);
const PATHS = Object.keys(FILES);

const data = (text: string): string => `data ${Buffer.byteLength(text)}\n${text}\n`;

/** In the format of `git fast-import`, since a process for each commit would take longer than the benchmark. */
function commitOf(n: number): string {
  const file = n % PATHS.length;
  return [
    `commit refs/heads/main\ncommitter Bench <bench@example.invalid> ${1_800_000_000 + n} +0000\n`,
    data(`Widen the sides of part ${file}`),
    n === 0 ? "from refs/heads/main^0\n" : "",
    `M 100644 inline ${PATHS[file]}\n`,
    data(functions(20, n + 2, `part${file}_`)),
  ].join("");
}

export const backtest: Ladder[] = [
  {
    interfaces: ["`backtest`"],
    input: "10 commits",
    async sample(times, folder) {
      const commits = 10 * times;
      await createRepository(folder, FILES);
      await execa("git", ["-C", folder, "fast-import", "--quiet"], { input: repeat(commits, commitOf).join("") });
      const All = z.object({ commits: z.array(z.unknown()).length(commits) });
      return [await typical(() => timeCommand(["backtest", "--repo", folder, "--last", `${commits}`], All))];
    },
  },
];
