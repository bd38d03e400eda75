import { posix } from "node:path";
import { derived } from "../../derived.ts";
import { linesOf } from "../../patch/lines.ts";
import type { TestResult } from "../../schema/evidence.ts";
import type { Change, FileVersion } from "../../schema/patch.ts";
import type { Submission } from "../../schema/submission.ts";
import { type AnyFile, roleOf } from "../roles.ts";
import { type TestCase, testCasesOf } from "../test-code/cases.ts";

/** Where a changed file spells a test out. One declaration can give many results: rows, parameters, subtests. */
export interface Declaration {
  change: Change;
  file: FileVersion;
  test: TestCase;
  /** Its text without layout, which a test that only moved keeps. */
  code: string;
}

type Side = "base" | "head";
type Named = Pick<TestResult, "id" | "title" | "file">;

/** Rust keeps tests beside the code. */
export const mayHoldTests = (file: AnyFile): boolean => roleOf(file) === "test" || file.path.endsWith(".rs");

function declaredIn(change: Change, side: Side): Declaration[] {
  const file = change[side];
  if (!file || !mayHoldTests(file)) return [];
  return testCasesOf(file).map((test) => {
    const lines = linesOf(file).slice(test.line - 1, test.endLine);
    return { change, file, test, code: lines.join("").replace(/\s+/g, "") };
  });
}

const PLACEHOLDER = /\$\{[^}]*\}|%[sdifjop#$]|\$[\w.]+|\{\w*\}/;

/** Whether a title such as `reads ${unit}` or `reads %s` can give this one. */
function fillsIn(template: string, title: string): boolean {
  const [first = "", ...rest] = template.split(PLACEHOLDER);
  let position = title.startsWith(first) ? first.length : -1;
  for (const part of rest) {
    const found = position < 0 ? -1 : title.indexOf(part, position);
    position = found < 0 ? -1 : found + part.length;
  }
  return position >= 0;
}

/** The names under which a result may be declared: its title, less any parameters, then its enclosing tests'. */
function namesOf({ id, title, file }: Named): string[] {
  const bare = title.replace(/[[(].*$/s, "").trim();
  const enclosing = (file ? id.replace(file, "") : id).split(/ > |::|#/).map((part) => part.trim());
  const goTest = id.match(/(?:^|[\s.:])((?:Test|Fuzz|Example)\w*)(?:\/|$)/)?.[1] ?? [];
  return [title, bare, bare.split(/::|\//).at(-1) ?? bare].concat(goTest, enclosing.reverse());
}

export const mayBeDeclaredAs = (result: Named, title: string): boolean =>
  namesOf(result).includes(title) || (PLACEHOLDER.test(title) && fillsIn(title, result.title));

/** With no file in the report, two changed files can declare one name: the id says which is meant. */
function nearest(candidates: Declaration[], result: Named): Declaration | undefined {
  const inFile = candidates.filter(({ file }) => !result.file || file.path === result.file);
  const words = new Set(result.id.split(/\W+/));
  const closeness = ({ file }: Declaration): number =>
    Number(words.has(posix.parse(file.path).name)) + Number(words.has(posix.basename(posix.dirname(file.path))));
  return inFile.toSorted((a, b) => closeness(b) - closeness(a))[0];
}

export class Declarations {
  readonly all: Declaration[];
  readonly #byTitle: Map<string, Declaration[]>;
  readonly #templates: Declaration[];
  readonly #codes: Set<string>;

  constructor(changes: Change[], side: Side) {
    this.all = changes.flatMap((change) => declaredIn(change, side));
    this.#byTitle = Map.groupBy(this.all, ({ test }) => test.title);
    this.#templates = this.all.filter(({ test }) => PLACEHOLDER.test(test.title));
    this.#codes = new Set(this.all.map(({ code }) => code));
  }

  titled(title: string): Declaration[] {
    return this.#byTitle.get(title) ?? [];
  }

  hasSameCodeAs(declaration: Declaration): boolean {
    return this.#codes.has(declaration.code);
  }

  /** The declaration behind a runner's result, when a changed file holds it. */
  behind(result: Named): Declaration | undefined {
    for (const name of namesOf(result)) {
      const found = nearest(this.titled(name), result);
      if (found) return found;
    }
    if (!result.file) return undefined;
    return this.#templates.find(({ file, test }) => file.path === result.file && fillsIn(test.title, result.title));
  }
}

/** The tests that the changed files declare, on each side. */
export const declarationsOf = derived(
  ({ changes }: Submission): Record<Side, Declarations> => ({
    base: new Declarations(changes, "base"),
    head: new Declarations(changes, "head"),
  }),
);
