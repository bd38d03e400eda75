import { belongsToTests, roleOf } from "../patch/roles.ts";
import type { JudgedClaim } from "../schema/claim.ts";

const DOCS = /\b(docs?|document(s|ed|ation)?|readme|changelog|manual|guide|page|typos?|spelling)\b|\.(md|rst)\b/i;
const IN_CODE = /\b(comments?|docstrings?|jsdoc|typos?|spelling)\b/i;
const RESHAPING = /^(please )?(rename|move|refactor|tidy|simplify|extract|inline|split|reformat|clean ?up)\b/i;
const REMOVAL = /^(please )?(remove|delete|drop)\b/i;
const MORE_TESTS = /^(please )?(add|write) (\w+ ){0,2}tests?\b/i;
const VERSION = /^(please )?(bump|upgrade|pin|update)\b.{0,200}\d\.\d/i;

const BEHAVIOUR =
  /\b(should|must|returns?|throws?|raises?|crash(es)?|fails?|hangs?|bugs?|wrong(ly)?|fix|support|accept|handle|implement|instead)\b/i;
const SAME_BEHAVIOUR = /\b(same|unchanged|no change|not change)\b/i;
const CLAUSE_BREAK = /[.;!?]\s|\n|\band\b/;

/** What a requirement's first line asks for, and which quoted change answers it. */
const ANSWERS: { asks: RegExp; kinds: string[]; fits(path: string): boolean }[] = [
  { asks: DOCS, kinds: ["adds", "removes"], fits: (path) => roleOf(path) === "docs" },
  { asks: IN_CODE, kinds: ["adds", "removes"], fits: () => true },
  { asks: RESHAPING, kinds: ["adds", "removes"], fits: (path) => roleOf(path) !== "docs" },
  { asks: REMOVAL, kinds: ["removes"], fits: () => true },
  { asks: MORE_TESTS, kinds: ["adds"], fits: belongsToTests },
  { asks: VERSION, kinds: ["adds"], fits: (path) => roleOf(path) === "config" },
];

/** Whether a quoted change is enough, because the requirement asks for no behaviour that a test could show. */
export function canBeShownByText(requirement: string, { kind, path = "" }: JudgedClaim): boolean {
  if (requirement.split(CLAUSE_BREAK).some(asksForBehaviour)) return false;
  const [title = ""] = requirement.split("\n");
  return ANSWERS.some(({ asks, kinds, fits }) => asks.test(title) && kinds.includes(kind) && fits(path));
}

const asksForBehaviour = (clause: string): boolean =>
  BEHAVIOUR.test(clause) && ![DOCS, IN_CODE, SAME_BEHAVIOUR].some((harmless) => harmless.test(clause));
