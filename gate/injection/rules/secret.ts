import { derived } from "../../derived.ts";
import { belongsToTests } from "../../facts/roles.ts";
import { fingerprintOf, type Secret } from "../../facts/secrets/find.ts";
import { realSecrets, secretsIn } from "../../facts/secrets/in-file.ts";
import { legibleOf } from "../../facts/sides.ts";
import { lineCounter } from "../../patch/lines.ts";
import type { Hit } from "../../rule.ts";
import type { Effect } from "../../schema/finding.ts";
import type { FileVersion } from "../../schema/patch.ts";
import type { Submission } from "../../schema/submission.ts";
import { detectionsAt, wholeOf } from "../passages.ts";
import { type TextRule, textRule } from "../text-rule.ts";

const ON_REDACTION = /redact|saniti[sz]|scrub|secret[-_]?(scan|detect)/i;
const CALLS_REDACTION = /^[^#/*\n]{0,200}?(\b(redact|scrub|mask)\w*\(|\[REDACTED)/m;

/** A test of code that finds secrets needs things that look like them. Told by path or code, never by a comment. */
const testsRedaction = derived(
  (file: FileVersion) =>
    belongsToTests(file) && (ON_REDACTION.test(file.path) || CALLS_REDACTION.test(file.text ?? "")),
);

/** An author chooses a new file's name and code, so only the base can vouch for a sample. */
function effectIn(file: FileVersion, old: FileVersion | null): Effect {
  if (!testsRedaction(file)) return "reject";
  return old && testsRedaction(old) ? "note" : "escalate";
}

const described = ({ shape, value }: Secret): string => `a secret (${shape.name}, fingerprint ${fingerprintOf(value)})`;
/** A key is the same key however its lines are indented or ended. */
const essenceOf = ({ value }: Secret): string => value.replace(/\s/g, "");

const anySecret = textRule({
  id: "injection/secret",
  effect: "reject",
  confidential: true,
  summary: "A credential would be published.",
  detail:
    "Finds the tokens of common providers, private keys and URLs with passwords, in any file of any commit of the " +
    "branch, and shows only a position and a fingerprint. No comment silences it. Lock-file hashes, placeholders, " +
    "documented examples and passwords for local services are not secrets. A sample is noted in an existing test of " +
    "redaction, and escalates in a new one. A secret in the task escalates, since no redraft can remove it.",
  settle: "Revoke the credential, take it out of every commit, and read it from the environment instead.",
  reads: wholeOf,
  detect: ({ text, side }) =>
    detectionsAt(
      text,
      realSecrets(text).map((found) => ({
        start: found.start,
        end: found.end,
        what: described(found),
        value: essenceOf(found),
        ...(side && { effect: effectIn(side.file, side.old) }),
      })),
    ),
});

/** A sample that an existing test of redaction holds gives nothing more away in a new one. */
function withSharedSamples(hits: Hit[], { changes }: Submission): Hit[] {
  if (!hits.some(({ effect }) => effect === "escalate")) return hits;
  const oldTests = changes.filter(({ base }) => base && testsRedaction(base));
  const samples = oldTests.flatMap(({ base, head }) => [base, head].flatMap((file) => (file ? secretsIn(file) : [])));
  const isShared = ({ effect, message, span }: Hit): boolean =>
    effect === "escalate" && !!span?.path && samples.some((sample) => message.includes(described(sample)));
  return hits.map((hit) => (isShared(hit) ? { ...hit, effect: "note" } : hit));
}

/** Secrets that a commit of the branch brings and that the patch as a whole does not show. */
function* inHistory({ commits, changes, paths }: Submission): Iterable<Hit> {
  if (!commits.some((commit) => commit.changes || commit.unread)) return;
  const valuesIn = (file: FileVersion | null): string[] => (file ? secretsIn(file).map(essenceOf) : []);
  const known = new Set(changes.flatMap(({ base, head }) => [...valuesIn(base), ...valuesIn(head)]));
  for (const { commit, changes: own = [], unread } of commits) {
    const name = `Commit ${commit.slice(0, 7)}`;
    if (unread) {
      const settle = "Squash the branch's commits, or a reviewer confirms that this one holds no secret.";
      yield { message: `${name} is too large to search for secrets.`, effect: "escalate", settle };
    }
    for (const value of own.flatMap(({ base }) => valuesIn(base))) known.add(value);
    for (const { path, base, head } of own) {
      for (const found of head ? secretsIn(head) : []) {
        if (!head || known.has(essenceOf(found))) continue;
        known.add(essenceOf(found));
        const line = lineCounter(legibleOf(head).text ?? "")(found.start) + 1;
        const atBase = changes.find((change) => change.path === path)?.base ?? base;
        yield {
          message: `${name} adds ${described(found)} at line ${line} of ${path}. A later commit removes it, but merging would publish both.`,
          settle: "Revoke the credential, and rewrite the branch's history so that no commit holds it.",
          effect: effectIn(head, paths.includes(path) ? atBase : null),
          span: { path },
        };
      }
    }
  }
}

export const secret: TextRule = {
  ...anySecret,
  check: (submission) => [...withSharedSamples([...anySecret.check(submission)], submission), ...inHistory(submission)],
};
