import * as z from "zod";
import type { TestResult } from "../../../gate/schema/evidence.ts";
import type { BuildError, Copy, Dialogue, Driver } from "../../lines/driver.ts";
import type { Call } from "./frameworks.ts";
import { resultsIn } from "./report.ts";
import { OWN_ENVIRONMENT } from "./toolchain.ts";

/** One start of the framework, in one folder. */
export interface Step {
  /** The start of a command that runs Python there. */
  python: string;
  /** Shell words. */
  options: string[];
  /** From that folder. Without them, the framework finds its own. */
  files?: string[];
}

const Built = z.object({ errors: z.array(z.object({ path: z.string(), line: z.int() })) });
/** Null if the time ran out. The report is empty if the tests stopped before their end. */
const Tested = z.object({ report: z.string().nullable(), times: z.record(z.string(), z.number()) }).nullable();
/** The server keeps the time itself, and outlives a run that hangs. This is for a server that hangs. */
const PATIENCE_MS = 3000;
const LONGEST_BUILD_MS = 20_000;
const SLOWDOWN = 3;
const GRACE_SECONDS = 2;

/** The longest that each marker's code has taken with nothing broken, in seconds. One project's drivers share it. */
export type Times = Map<string, number>;

/** How long these tests may take before they count as hanging. A few need far less than the files that they are in. */
function patienceFor(tests: TestResult[] | undefined, times: Times): number | null {
  if (!tests?.every(({ id }) => times.has(id))) return null;
  const markers = new Set(["", ...tests.flatMap(({ id, file }) => [id, file ?? ""])]);
  return GRACE_SECONDS + SLOWDOWN * [...markers].reduce((sum, marker) => sum + (times.get(marker) ?? 0), 0);
}

/** Keeps sandbox/inside/python/assay_server.py running, one for each folder that has tests. */
export function warmDriver(
  copy: Copy,
  framework: Call["framework"],
  stepsFor: (files: string[] | null) => Step[],
  times: Times,
): Driver {
  const servers = new Map<string, Dialogue>();

  function serverFor({ python, options }: Step): string {
    return `${OWN_ENVIRONMENT}\n${python} "$ASSAY_TOOLS/python/assay_server.py" ${[framework, ...options].join(" ")}`;
  }

  /** A server that fails to answer has ended, and the next request starts another. */
  async function ask(script: string, request: object, milliseconds: number): Promise<unknown> {
    const server = servers.get(script) ?? copy.start(script);
    servers.delete(script);
    const answer = await server.ask(request, milliseconds);
    if (answer !== null) servers.set(script, server);
    return answer;
  }

  return {
    surveysChosenTests: true,
    async build() {
      const errors: BuildError[] = [];
      for (const script of servers.size > 0 ? [...servers.keys()] : stepsFor(null).slice(0, 1).map(serverFor)) {
        const answer = await ask(script, { paths: copy.paths }, LONGEST_BUILD_MS);
        if (answer === null) throw new Error("Python did not compile the changed files in time");
        errors.push(...Built.parse(answer).errors);
      }
      return errors;
    },
    async run({ files, tests, milliseconds }) {
      const deadline = Date.now() + milliseconds;
      const results: TestResult[] = [];
      for (const step of stepsFor(files)) {
        const left = Math.max(0, deadline - Date.now());
        const patience = patienceFor(tests, times);
        const request = {
          files: step.files ?? null,
          tests: tests?.map(({ id }) => id) ?? null,
          seconds: left / 1000,
          patience: patience ?? left / 1000,
          isFirstRun: patience === null,
        };
        const answer = Tested.parse(await ask(serverFor(step), request, left + PATIENCE_MS));
        if (!answer || answer.report === null) return null;
        for (const [marker, seconds] of Object.entries(answer.times))
          times.set(marker, Math.max(seconds, times.get(marker) ?? 0));
        results.push(...resultsIn(answer.report, copy.pathOf));
      }
      return results;
    },
    async [Symbol.asyncDispose]() {
      await Promise.all([...servers.values()].map((server) => server[Symbol.asyncDispose]()));
    },
  };
}
