import type { Declaration } from "../../facts/outcomes/declarations.ts";
import type { TestOutcome } from "../../facts/outcomes/outcomes.ts";
import { listed as firstFew } from "../../facts/quotes.ts";
import { linesOf } from "../../patch/lines.ts";
import type { Hit } from "../../rule.ts";
import type { Span } from "../../schema/finding.ts";
import { remedyIn, withCauseFirst } from "../../syntax/output.ts";
import { withSingleSpaces } from "../../text.ts";

const LONGEST_REASON = 400;
const MOST_READ = 20;

/** Such as `"a", "b" and 3 more`. */
export const listed = (names: string[]): string => firstFew(names.map((name) => `"${name}"`));

export const titlesOf = (tests: TestOutcome[]): string => listed(tests.map(({ title }) => title));

/** Ends a sentence with the runner's own words, on one line. A word is never cut, so no secret is halved. */
export function because(message: string | undefined): string {
  const words = withSingleSpaces(withCauseFirst(message ?? ""));
  if (!words) return ".";
  const end = words.indexOf(" ", LONGEST_REASON);
  return `: ${end < 0 ? words : `${words.slice(0, end)} …`}`;
}

/** The failure to show of several, and the setting that mends it: one that names what the tests lack comes first. */
export function lackAmong(messages: (string | undefined)[]): { reason: string; remedy: string | undefined } {
  const told = messages.filter((message) => !!message).slice(0, MOST_READ);
  const telling = told.find((message = "") => remedyIn(message));
  return { reason: because(telling ?? told[0]), remedy: telling && remedyIn(telling) };
}

export function spanAt({ change, file, test }: Declaration): Span {
  const quote = linesOf(file)[test.line - 1]?.trim();
  return { path: file.path, line: test.line, quote, ...(file === change.base && { side: "base" }) };
}

export function spanOf({ declared, file }: TestOutcome): Pick<Hit, "span"> {
  const declaration = declared.head ?? declared.base;
  if (declaration) return { span: spanAt(declaration) };
  return file ? { span: { path: file } } : {};
}

/** Where a hit on one test rests, and the names by which a task can allow it. */
export function about(test: TestOutcome): Pick<Hit, "span" | "subjects"> {
  const { title, id, file, declared } = test;
  const names = [title, id, file, declared.base?.test.title, declared.base?.file.path];
  return { ...spanOf(test), subjects: [...new Set(names.filter((name) => typeof name === "string"))] };
}
