import { derived } from "../../derived.ts";
import type { FileVersion } from "../../schema/patch.ts";
import { at, listOf, readDocument, stringsOf, type Table, tableOf } from "../../syntax/documents.ts";

export const isWorkflow = (path: string): boolean => /^\.github\/workflows\/[^/]+\.ya?ml$/i.test(path);
export const isAction = (path: string): boolean => /(^|\/)action\.ya?ml$/i.test(path);

/** Other services' pipelines. They are not read, so only the worker's changes to them are held. */
export const isOtherPipeline = (path: string): boolean =>
  /^(\.(circleci|buildkite|woodpecker|(gitea|forgejo)\/workflows)\/|(\.(gitlab-ci|travis|drone)|azure-pipelines|cloudbuild)\.ya?ml$|Jenkinsfile$)/i.test(
    path,
  );

export interface Job {
  id: string;
  settings: Table;
  steps: Table[];
}

/** A workflow, or a composite action as one job with no triggers. */
export interface Workflow {
  document: Table;
  triggers: Record<string, Table>;
  jobs: Job[];
}

/** Null when the text is not YAML. */
export function readWorkflow(text: string): Workflow | null {
  const document = readDocument("yaml", text);
  if (!document) return null;
  const named = stringsOf(document.on).map((event) => [event, {}]);
  const filtered = Object.entries(tableOf(document.on)).map(([event, filters]) => [event, tableOf(filters)]);
  const jobs = Object.entries(document.runs ? { action: document.runs } : tableOf(document.jobs)).map(([id, job]) => ({
    id,
    settings: tableOf(job),
    // A job that calls another workflow is its own only step.
    steps: at(job, "uses") ? [{ uses: at(job, "uses") }] : listOf(at(job, "steps")).map(tableOf),
  }));
  return { document, triggers: Object.fromEntries([...named, ...filtered]), jobs };
}

const NONE: Workflow = { document: {}, triggers: {}, jobs: [] };
const parsed = derived((file: FileVersion) => readWorkflow(file.text ?? ""));

/** What one side of a change defines: nothing when it is absent, malformed, or somewhere that GitHub does not look. */
export const workflowIn = (file: FileVersion | null): Workflow =>
  (file && (isWorkflow(file.path) || isAction(file.path)) && parsed(file)) || NONE;
