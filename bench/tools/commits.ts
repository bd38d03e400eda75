import { isManifest, roleOf } from "../../gate/facts/roles.ts";
import { isInlineTestLine } from "../../gate/facts/test-code/inline.ts";
import { addedLines } from "../../gate/patch/lines.ts";
import type { Change } from "../../gate/schema/patch.ts";

const SAYS_FIX = /\b(fix(es|ed)?|bug(fix)?)\b/i;
const NOT_A_BUG =
  /\b(typos?|lint(er|ing)?|clippy|docs?|ci|tests?|warnings?|format(ting)?|build|deps|types?|typing)\b|^(chore|refactor|style|feat)/i;
const MOST_FILES = 15;

export const subjectOf = (message: string): string => message.split("\n", 1)[0] ?? "";

export const saysItFixesABug = (subject: string): boolean => SAYS_FIX.test(subject) && !NOT_A_BUG.test(subject);

const addedRoles = (changes: Change[]): string[] =>
  changes.flatMap((change) => {
    const role = roleOf(change);
    return addedLines(change).map(({ number }) =>
      change.head && isInlineTestLine(change.head, number) ? "test" : role,
    );
  });

export const changesSourceAndAddsTests = (changes: Change[]): boolean =>
  changes.length <= MOST_FILES && ["source", "test"].every((role) => addedRoles(changes).includes(role));

/** With no manifest among them, neighbouring commits share one install. */
export const changesSourceAlone = (changes: Change[]): boolean =>
  changes.length <= MOST_FILES &&
  addedRoles(changes).includes("source") &&
  !changes.some(({ path }) => isManifest(path));
