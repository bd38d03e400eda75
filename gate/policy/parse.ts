import { type Document, isMap, isNode, LineCounter, parseDocument } from "yaml";
import type * as z from "zod";
import { InputError } from "../schema/errors.ts";
import { Policy } from "../schema/policy.ts";
import { POLICY_PATH } from "../schema/policy-defaults.ts";
import { ALL_RULES } from "../stages.ts";
import type { PolicyFile } from "./file.ts";
import { firstMisreading } from "./misreadings.ts";
import { optionNames } from "./options.ts";
import { nameOf, respell } from "./spellings.ts";
import { suggestion } from "./suggestion.ts";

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
function readSettings({ text: saved, source }: PolicyFile): Settings {
  const lineCounter = new LineCounter();
  const text = saved.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
  const uniqueKeys = (one: unknown, other: unknown): boolean => nameOf(one) === nameOf(other);
  const document = parseDocument(text, { lineCounter, prettyErrors: false, uniqueKeys });
  const refuse = (offset: number, message: string) =>
    new InputError(`${source}, line ${lineCounter.linePos(offset).line}: ${message}`);
  const misreading = firstMisreading(text, document);
  if (misreading) throw refuse(misreading.offset, misreading.message);

  respell(document);
  const settings: unknown = document.toJS() ?? {};
  const parsed = Policy.safeParse(settings);
  const [problem] = parsed.success ? ruleProblems(parsed.data) : parsed.error.issues.map(schemaProblem);
  if (problem) throw refuse(offsetOf(document, problem.at), problem.message);
  return settings as Settings;
}

function schemaProblem(issue: z.core.$ZodIssue): Problem {
  if (issue.code === "unrecognized_keys") {
    const [key = ""] = issue.keys;
    return { at: [...issue.path, key], message: `there is no setting "${key}" here.${suggestion(key, optionNames())}` };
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
  return { at: issue.path, message: `${issue.path.join(".") || "the policy"}: ${message}` };
}

function* ruleProblems(policy: Policy): Iterable<Problem> {
  const settings = [
    { at: ["rules"], rules: policy.rules },
    ...policy.paths.map(({ rules = {} }, index) => ({ at: ["paths", index, "rules"], rules })),
  ];
  for (const { at, rules } of settings) {
    for (const id of Object.keys(rules)) {
      const rule = ALL_RULES.find((each) => each.id === id);
      const known = ALL_RULES.map((each) => each.id);
      if (!rule) yield { at: [...at, id], message: `there is no rule "${id}".${suggestion(id, known)}` };
      else if (rule.locked) yield { at: [...at, id], message: `${id} enforces the constitution, and cannot be set.` };
    }
  }
}

/** Where a setting's name stands, or the nearest thing around it. */
function offsetOf(document: Document, at: PropertyKey[]): number {
  if (at.length === 0) return 0;
  const parent = document.getIn(at.slice(0, -1), true);
  const node = isMap(parent)
    ? parent.items.find((pair) => String(pair.key) === at.at(-1))?.key
    : document.getIn(at, true);
  return (isNode(node) ? node.range?.[0] : undefined) ?? offsetOf(document, at.slice(0, -1));
}
