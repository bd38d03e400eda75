import { createHash } from "node:crypto";
import { structuredPatch } from "diff";
import { Policy } from "../../gate/schema/policy.ts";

export const AT = "2027-01-01T00:00:00.000Z";
export const BASE = { commit: "a".repeat(40), tree: "b".repeat(40) };
export const HEAD = { commit: "c".repeat(40), tree: "d".repeat(40) };

export const version = (path, text, kind = "file") =>
  text === null ? null : { path, kind, blob: createHash("sha1").update(text).digest("hex"), text };

/** A changed file. `before` is null for a new one, `after` for a deleted one. */
export function change(path, before, after, { from = path, kind = "file" } = {}) {
  const { hunks } = structuredPatch(from, path, before ?? "", after ?? "", "", "", { context: 0 });
  return {
    path,
    base: version(from, before, kind),
    head: version(path, after, kind),
    hunks: hunks.map((h) => ({ baseStart: h.oldStart, removed: h.oldLines, headStart: h.newStart, added: h.newLines })),
  };
}

export function task(text, standing = "writer") {
  const [title, ...body] = text.split("\n");
  return { title, body: body.join("\n").trim(), comments: [], author: "maintainer", standing };
}

export function submission(fields = {}) {
  const changes = fields.changes ?? [];
  return {
    at: AT,
    repository: "example/sample",
    base: BASE,
    head: HEAD,
    branch: "patch",
    line: "patch",
    author: { kind: "other", name: "author", outsider: false },
    task: null,
    requirements: [],
    description: "",
    commits: [],
    claims: [],
    changes,
    overLimit: null,
    paths: changes.flatMap((each) => each.base?.path ?? []),
    earlier: [],
    policy: Policy.parse({}),
    evidence: null,
    opinions: { adversary: null, reader: null },
    boundaries: [],
    previous: null,
    withheld: [],
    demo: false,
    ...fields,
    lookups: { files: {}, searches: {}, blobs: {}, ...fields.lookups },
  };
}

/** A run from `{ title: status }`, with every test in one file. */
export function run(statuses, { file = "test/a.test.js", ...fields } = {}) {
  const tests = Object.entries(statuses).map(([title, status]) => ({ id: `${file} > ${title}`, title, file, status }));
  const exitCode = tests.some((test) => test.status === "failed" || test.status === "broken") ? 1 : 0;
  const fixed = { command: "npm test", files: null, trouble: null, at: AT, milliseconds: 1, cached: false };
  return { tree: HEAD.tree, exitCode, tests, ...fixed, ...fields };
}

/** Evidence of one suite, from a list of runs for each purpose. */
export function evidence(
  { base = [], head = [], baseTestsOnHead = [], headTestsOnBase = [], without = [], merge = [], tip = [], ...suite },
  fields = {},
) {
  const lists = {
    base: base.map((each) => ({ ...each, tree: BASE.tree })),
    head,
    "base-tests-on-head": baseTestsOnHead,
    "head-tests-on-base": headTestsOnBase,
    without: without.map(({ path, run }) => ({ ...run, path })),
    merge,
    tip,
  };
  const runs = Object.entries(lists).flatMap(([purpose, list]) => list.map((each) => ({ ...each, purpose })));
  const whole = { root: ".", runner: "node:test", canary: "reported-failing", trouble: null, runs, ...suite };
  return {
    baseTree: BASE.tree,
    headTree: HEAD.tree,
    suites: [whole],
    uncovered: [],
    exempt: [],
    trouble: null,
    ...fields,
  };
}
