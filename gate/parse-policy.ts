import type * as z from "zod";
import type { PolicyFile } from "./policy/file.ts";
import { optionsAt } from "./policy/options.ts";
import { readSettingsFile } from "./policy/settings-file.ts";
import { isSandboxVariable, POLICY_PATH, Policy } from "./schema/policy.ts";
import { ALL_RULES } from "./stages.ts";

interface Problem {
  at: PropertyKey[];
  message: string;
}

type Settings = z.input<typeof Policy>;

/**
 * A repository's policy over its organisation's. Rules and budgets are merged by name, `paths` follow the
 * organisation's, and any other setting replaces it. What neither file sets has its default.
 */
export function parsePolicy(file: PolicyFile | string | null, organisation?: PolicyFile | null): Policy {
  const shared = organisation ? readSettings(organisation) : {};
  const own = file ? readSettings(typeof file === "string" ? { text: file, source: POLICY_PATH } : file) : {};
  return Policy.parse({
    ...shared,
    ...own,
    rules: { ...shared.rules, ...own.rules },
    budget: { ...shared.budget, ...own.budget },
    paths: [...(shared.paths ?? []), ...(own.paths ?? [])],
    // One repository cannot undo the organisation's stop switch.
    paused: shared.paused || own.paused,
  });
}

/** What one file sets, once it is known to be valid. */
function readSettings(file: PolicyFile): Settings {
  const { settings, refusal } = readSettingsFile(file);
  const parsed = Policy.safeParse(settings, { reportInput: true });
  const [problem] = parsed.success
    ? [...ruleProblems(parsed.data), ...valueProblems(parsed.data), ...variableProblems(parsed.data)]
    : parsed.error.issues.map(schemaProblem);
  if (problem) throw refusal(problem.at, problem.message);
  return settings as Settings;
}

function schemaProblem(issue: z.core.$ZodIssue): Problem {
  if (issue.code === "unrecognized_keys") {
    const [key = ""] = issue.keys;
    const allowed = optionsAt(issue.path).join(", ");
    return { at: [...issue.path, key], message: `there is no setting "${key}" here. The settings are: ${allowed}` };
  }
  // Of a union's branches, the one that got furthest is the one that was meant.
  const inner =
    issue.code === "invalid_union" &&
    issue.errors.flat().find((each) => each.path.length > 0 || each.code === "unrecognized_keys");
  if (inner) return schemaProblem({ ...inner, path: [...issue.path, ...inner.path] });
  const message =
    issue.code === "invalid_union"
      ? issue.errors
          .flat()
          .map((each) => each.message)
          .join(", or ")
      : issue.message;
  const found =
    typeof issue.input === "object" || issue.input === undefined ? "" : ` is ${JSON.stringify(issue.input)}`;
  return { at: issue.path, message: `${issue.path.join(".") || "the policy"}${found}: ${message}` };
}

function* ruleProblems(policy: Policy): Iterable<Problem> {
  const settings = [
    { at: ["rules"], rules: policy.rules },
    ...policy.paths.map(({ rules = {} }, index) => ({ at: ["paths", index, "rules"], rules })),
  ];
  for (const { at, rules } of settings) {
    for (const id of Object.keys(rules)) {
      const rule = ALL_RULES.find((each) => each.id === id);
      if (!rule) yield { at: [...at, id], message: `there is no rule "${id}". \`assay explain\` lists the rules.` };
      else if (rule.locked) yield { at: [...at, id], message: `${id} enforces the constitution, and cannot be set.` };
    }
  }
}

/** A login or a glob that can match nothing would switch its setting off without a word. */
function* valueProblems({ agents, paths }: Policy): Iterable<Problem> {
  for (const login of agents.filter((each) => !/^[\w.[\]-]+$/.test(each))) {
    yield { at: ["agents"], message: `"${login}" is no login: write a list of names with no @, as [a, b]` };
  }
  for (const [index, { match }] of paths.entries()) {
    for (const glob of [match].flat().filter((each) => /^[!“‘\s]|^[^{}]*,/.test(each))) {
      const cure = "write several as a list, in straight quotes, and give an exception a later entry in place of `!`";
      yield { at: ["paths", index, "match"], message: `"${glob}" is no glob: ${cure}` };
    }
  }
}

function* variableProblems(policy: Policy): Iterable<Problem> {
  const entries = policy.paths.map(({ tests }, index) => ({ at: ["paths", index], tests }));
  for (const { at, tests } of [{ at: [], tests: policy.tests }, ...entries]) {
    for (const name of Object.keys((tests !== "none" && tests?.env) || {}).filter(isSandboxVariable)) {
      const message = `the sandbox sets ${name} itself. To change it for the tests, export it in tests.before`;
      yield { at: [...at, "tests", "env", name], message };
    }
  }
}
