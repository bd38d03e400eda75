import { submission } from "../../support/submission.ts";

export const WORKER = { kind: "worker", name: "assay", outsider: false };

/** What a rule says of a submission. Of `files`, the rest of the repository, it sees only what it asks for. */
export function hitsOf(rule, fields, files = {}) {
  const bare = submission(fields);
  const asking = { ...bare, paths: [...bare.paths, ...Object.keys(files)] };
  const wanted = (rule.wants?.(asking).files ?? []).map((path) => [path, files[path] ?? null]);
  return [...rule.check({ ...asking, lookups: { ...bare.lookups, files: Object.fromEntries(wanted) } })];
}

export const said = (rule, changes, files = {}) =>
  hitsOf(rule, { changes: [changes].flat() }, files)
    .map((hit) => hit.message)
    .join("\n");
