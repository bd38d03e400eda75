import * as z from "zod";
import type { TestResult } from "../../../gate/schema/evidence.ts";
import type { Copy, Dialogue, Driver } from "../../lines/driver.ts";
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

/** Null if the time ran out. The report is empty if the tests stopped before their end. */
const Answer = z.object({ report: z.string().nullable() });
/** The server keeps the time itself, and outlives a run that hangs. This is for a server that hangs. */
const PATIENCE_MS = 3000;

/** Keeps sandbox/inside/python/assay_server.py running, one for each folder that has tests. */
export function warmDriver(
  copy: Copy,
  framework: Call["framework"],
  stepsFor: (files: string[] | null) => Step[],
): Driver {
  const servers = new Map<string, Dialogue>();
  let build = 0;

  async function ask({ python, options }: Step, request: object, milliseconds: number): Promise<string | null> {
    const script = `${OWN_ENVIRONMENT}\n${python} "$ASSAY_TOOLS/python/assay_server.py" ${[framework, ...options].join(" ")}`;
    const server = servers.get(script) ?? copy.start(script);
    servers.delete(script);
    const answer = await server.ask({ ...request, seconds: milliseconds / 1000 }, milliseconds + PATIENCE_MS);
    if (answer === null) return null;
    servers.set(script, server);
    return Answer.parse(answer).report;
  }

  return {
    async build() {
      build++;
      return [];
    },
    async run({ files, tests, milliseconds }) {
      const deadline = Date.now() + milliseconds;
      const results: TestResult[] = [];
      for (const step of stepsFor(files)) {
        const request = {
          build,
          changed: copy.paths,
          files: step.files ?? null,
          tests: tests?.map(({ id }) => id) ?? null,
        };
        const report = await ask(step, request, Math.max(0, deadline - Date.now()));
        if (report === null) return null;
        results.push(...resultsIn(report, copy.pathOf));
      }
      return results;
    },
    async [Symbol.asyncDispose]() {
      await Promise.all([...servers.values()].map((server) => server[Symbol.asyncDispose]()));
    },
  };
}
