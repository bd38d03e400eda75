/** What action.yml runs. The patch is fetched into a bare repository, so none of it is ever outside a sandbox. */
import { randomUUID } from "node:crypto";
import { appendFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import * as z from "zod";
import { redact } from "../../gate/facts/secrets/redact.ts";
import { InputError, messageOf } from "../../gate/schema/errors.ts";
import { OWN_ROOT } from "../../sandbox/own-files.ts";
import { readSettings } from "../../worker/settings.ts";
import { EXIT } from "../cli/result.ts";
import { policyAt } from "../local/policy.ts";
import { withRepository } from "../local/with-repository.ts";
import { ADVICE_MEANS } from "../report/outcome.ts";
import { block } from "../report/quoting.ts";
import { fetchClone } from "./clone.ts";
import { subjectOf } from "./event.ts";
import { annotationsOf, Checked, outputsOf, summaryOf, workflowCommand } from "./report.ts";

const Variables = z.object({
  INPUT_TOKEN: z.string().optional(),
  INPUT_FAIL_ON: z.enum(["escalate", "reject"], "fail-on is escalate or reject").default("escalate"),
  GITHUB_EVENT_PATH: z.string(),
  GITHUB_SERVER_URL: z.url(),
  GITHUB_REPOSITORY: z.string(),
  GITHUB_OUTPUT: z.string(),
  GITHUB_STEP_SUMMARY: z.string(),
  RUNNER_TEMP: z.string(),
});
type Variables = z.infer<typeof Variables>;

const ASSAY = join(OWN_ROOT, "script", "assay");
const WHERE_THE_LOG_IS = "\nThe full log is in this step's output.\n";

const Failure = z.object({ error: z.string() });

/** True once the base's policy has been read and says so. */
let advises = false;

async function run(variables: Variables): Promise<number> {
  const folder = join(variables.RUNNER_TEMP, "assay");
  const [sarif, json] = [join(folder, "assay.sarif"), join(folder, "assay.json")];
  const { repository, base, patch } = await fetchPatch(variables, folder);
  const policy = await withRepository(repository, async (local, store) => policyAt(store, await local.commitOf(base)));
  advises = policy.mode === "advise";
  const data = ["--data", join(folder, "data")];
  const printed = await check([...patch, "--sarif", sarif, ...data]);
  const failure = Failure.safeParse(JSON.parse(printed)).data;
  if (failure) throw new InputError(failure.error);

  const checked = Checked.parse(JSON.parse(printed));
  writeFileSync(json, printed);
  const outputs = Object.entries({ ...outputsOf(checked), sarif, json });
  appendFileSync(variables.GITHUB_OUTPUT, outputs.map(([name, value]) => `${name}=${value}\n`).join(""));
  const isLogged = checked.verdict !== "PASS" && (await showLog([checked.task, ...data]));
  appendFileSync(variables.GITHUB_STEP_SUMMARY, `${summaryOf(checked, advises)}${isLogged ? WHERE_THE_LOG_IS : ""}`);
  for (const line of [...annotationsOf(checked, advises), `Assay: ${checked.verdict}`]) say(line);
  const isLetThrough = advises || (checked.verdict === "ESCALATE" && variables.INPUT_FAIL_ON === "reject");
  return isLetThrough ? EXIT.PASS : EXIT[checked.verdict];
}

/** `patch` has the arguments that point `assay check` at it. */
async function fetchPatch(
  variables: Variables,
  folder: string,
): Promise<{ repository: string; base: string; patch: string[] }> {
  const subject = subjectOf(JSON.parse(readFileSync(variables.GITHUB_EVENT_PATH, "utf8")));
  const [repository, description] = [join(folder, "repository.git"), join(folder, "description.md")];
  const head = `refs/remotes/patch/${subject.branch}`;
  rmSync(repository, { recursive: true, force: true });
  const remote = {
    url: `${variables.GITHUB_SERVER_URL}/${variables.GITHUB_REPOSITORY}.git`,
    token: variables.INPUT_TOKEN,
  };
  const missing = await fetchClone(repository, remote, {
    [subject.baseRef]: subject.baseRef,
    [head]: subject.headCommit,
  });
  for (const { path, error } of missing) say(workflowCommand("warning", redact(`${path}: ${error}`)));
  writeFileSync(description, subject.description);
  const patch = ["--repo", repository, "--base", subject.baseRef, "--head", head, "--description", description];
  return { repository, base: subject.baseRef, patch };
}

/** Its progress quotes the patch, so the runner is told to obey nothing in it. */
async function check(args: string[]): Promise<string> {
  const resume = randomUUID();
  say(workflowCommand("stop-commands", resume));
  const { stdout, stderr } = await execa(ASSAY, ["check", "--json", ...args], {
    env: { INPUT_TOKEN: undefined },
    // On the same stream as the two commands, so that it stays between them.
    stderr: ["pipe", process.stdout],
    reject: false,
  });
  say(`\n${workflowCommand(resume, "")}`);
  if (!stdout) throw new Error(`assay check gave no result: ${stderr}`);
  return stdout;
}

/** The trail ends with the runner, so the log goes into the job's own. False if there is none. */
async function showLog(args: string[]): Promise<boolean> {
  const { stdout, failed } = await execa(ASSAY, ["trail", "show", "--log", ...args], { reject: false });
  if (failed) return false;
  const resume = randomUUID();
  const inert = [workflowCommand("stop-commands", resume), stdout, workflowCommand(resume, "")];
  say([workflowCommand("group", "The full log"), ...inert, workflowCommand("endgroup", "")].join("\n"));
  return true;
}

function say(line: string): void {
  process.stdout.write(`${line}\n`);
}

try {
  process.exitCode = await run(readSettings(Variables, process.env));
} catch (error) {
  const message = redact(messageOf(error));
  const { GITHUB_STEP_SUMMARY: summary } = process.env;
  const advice = advises ? `> ${ADVICE_MEANS}\n\n` : "";
  if (summary) appendFileSync(summary, `### Assay could not check\n\n${advice}${block(message)}\n`);
  say(workflowCommand(advises ? "warning" : "error", message, { title: "Assay could not check" }));
  process.exitCode = advises ? EXIT.PASS : EXIT.noResult;
}
