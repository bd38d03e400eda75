import type { Run, Trouble } from "../../gate/schema/evidence.ts";
import { isWhole } from "../../gate/schema/runs.ts";
import type { Job } from "../job.ts";
import type { WantedService } from "../services/server.ts";
import { portOf } from "../services/servers.ts";

const REFUSED = /ECONNREFUSED|connection ?refused|\.s\.PGSQL\./i;
const ANY_PORT = /(?:localhost|\.1|::1\]?):\d+|port \d+/;

/** Whether a text tells of a connection to `port` that nothing answered. Some clients name no port. */
export const wasRefused = (text: string, port: number): boolean =>
  text
    .split("\n")
    .some((line) => REFUSED.test(line) && (new RegExp(`\\b${port}\\b`).test(line) || !ANY_PORT.test(line)));

/**
 * A run goes ahead without a detected server that the machine lacks. This gives that as its trouble where it would otherwise
 * be taken for the project's or the author's fault. A few old tests that need it are left to fail on both sides.
 */
export async function lackingServer(job: Job, services: WantedService[], run: Run): Promise<Trouble | null> {
  if (run.exitCode === 0) return null;
  for (const service of services.filter(({ detected }) => detected)) {
    const found = await job.jail.settings.servers?.find(service);
    if (!found || "identity" in found) continue;
    const refused = (text = ""): boolean => wasRefused(text, portOf(service));
    // Many clients try again until the time is up.
    const isWholeBase = run.tree === job.base.tree && isWhole(run);
    if (run.trouble && (run.trouble.kind === "timeout" || isWholeBase)) {
      const { kind, error, remedy } = run.trouble;
      return { kind, error: `${found.error} ${error}`, remedy: `${found.remedy} Otherwise: ${remedy}` };
    }
    const needy = run.tests.filter(({ message }) => refused(message));
    const passed = run.tests.filter(({ status }) => status === "passed");
    const [base, own] = await Promise.all([job.view(job.base.tree), job.view(run.tree)]);
    const isChanged = (file: string | null): boolean => !!file && base.files.get(file) !== own.files.get(file);
    if (needy.some(({ file }) => isChanged(file))) return found;
    if (isWhole(run) && (needy.length > passed.length || (passed.length === 0 && (isWholeBase || refused(run.output)))))
      return found;
  }
  return null;
}
