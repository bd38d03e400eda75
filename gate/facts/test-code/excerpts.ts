import { derived } from "../../derived.ts";
import { linesOf } from "../../patch/lines.ts";
import type { Change, FileVersion } from "../../schema/patch.ts";
import type { Submission } from "../../schema/submission.ts";
import { type Language, languageOf } from "../../syntax/parse.ts";
import { roleOf } from "../roles.ts";
import { mayDeclareTests } from "./cases.ts";
import { outlineOf, type Part } from "./outline.ts";

/** A test or a function. Its name is captured, where other code can call it. */
const ROUTINE: Record<Language, RegExp> = {
  javascript: /^(?:[xf]?(?:test|it|specify)[.(]|(?:export )?(?:async )?function\*? (\w+))/,
  python: /^(?:@[\s\S]*?\n\s*)?(?:async )?def (\w+)/,
  go: /^func (?:\([^)]*\) )?(\w+)/,
  rust: /^(?:#\[[\s\S]*?\]\s*)?(?:pub(?:\(\w+\))? )?(?:async )?fn (\w+)/,
  java: /^(?:@\w+(?:\([^)]*\))?\s+)*[\w<>[\], ]+ (\w+)\([^)]*\)[\w, ]*\{/,
};
const IMPORT = /^(import|from|use)\b/;
const DEFINED = /(?<= as )\w+|\w+(?=(: [^=\n]+)? ?=[^=>])/g;
const SEEN_BY_RUST_TESTS =
  /\bcfg\b.*\btest\b|#\[\s*(\w+::)*(test|rstest|test_case)\b|^#!|^(pub\S* )?(const|static) \w+:/;

const wordsOf = derived(({ text }: Part): Set<string> => new Set(text.match(/\w+/g)));
const keyOf = ({ suites, text }: Part): string => `${suites}\0${text}`;

function namesOf(part: Part, language: Language): string[] {
  const routine = ROUTINE[language].exec(part.code);
  if (routine) return routine[1] ? [routine[1]] : [];
  const isList = IMPORT.test(part.code) || /^(var|const) \(/.test(part.code);
  const opening = isList ? part.code : (part.code.split("\n", 1)[0] ?? "");
  return opening.match(/^(const|let|var) \{/.test(opening) ? /(?<=[{,:] ?)\w+/g : DEFINED) ?? [];
}

/** The routines that are the same on both sides, and that neither use nor are used by anything that changed. */
function bystanders(sides: Part[][], language: Language): Set<Part> {
  const [before = [], after = []] = sides;
  const [atBase, atHead] = [Map.groupBy(before, keyOf), Map.groupBy(after, keyOf)];
  const same = new Set(
    [...atBase].flatMap(([key, parts]) =>
      atHead.get(key)?.length === parts.length ? parts.concat(atHead.get(key) ?? []) : [],
    ),
  );
  const left = new Set(same.values().filter(({ code }) => ROUTINE[language].test(code)));
  const names = derived((part: Part) => namesOf(part, language));

  // A set's loop also visits what is added meanwhile, so each of these follows a chain of calls to its end.
  const needed = new Set(sides.flat().filter((part) => !same.has(part)));
  const changedNames = new Set([...needed].flatMap(names));
  const users = Map.groupBy(
    changedNames.size > 0 ? [...left].flatMap((part) => [...wordsOf(part)].map((word) => ({ word, part }))) : [],
    ({ word }) => word,
  );
  for (const name of changedNames) {
    for (const { part } of users.get(name) ?? []) {
      if (left.delete(part)) needed.add(part);
      for (const each of names(part)) changedNames.add(each);
    }
  }
  const named = Map.groupBy(left, (part) => names(part)[0]);
  for (const part of named.keys().some(Boolean) ? needed : []) {
    for (const word of wordsOf(part)) for (const used of named.get(word) ?? []) if (left.delete(used)) needed.add(used);
  }
  return left;
}

function without(file: FileVersion | null, parts: Part[], language: Language): FileVersion | null {
  if (!file || parts.length === 0) return file;
  const lines = [...linesOf(file)];
  for (const { from, to } of parts) {
    const indent = /^\s*/.exec(lines.slice(from, to).find((line) => line.trim()) ?? "")?.[0];
    lines.fill("", from, to);
    // A class needs a body.
    if (language === "python" && indent) lines[from] = `${indent}pass`;
  }
  return { ...file, blob: "", text: lines.join("\n") };
}

function excerptOf(change: Change): Change[] {
  const { base, head, path } = change;
  const language = languageOf(path);
  if (![base, head].some((file) => file && mayDeclareTests(file))) return [];
  const isSource = roleOf(change) === "source";
  if (!language || (!isSource && !(base && head)) || (base && roleOf(base) !== roleOf(change))) return [change];
  const [before, after] = [base, head].map((file) => (file ? outlineOf(file, language) : []));
  if (!before || !after) return [change];

  const isProduct = ({ code, suites }: Part): boolean =>
    isSource && !suites && !SEEN_BY_RUST_TESTS.test(code) && !/\{$/.test(code);
  const sides = [before, after].map((parts) => parts.filter((part) => !isProduct(part)));
  if (isSource && new Set(sides.map((parts) => parts.map(keyOf).join())).size === 1) return [];
  const unread = bystanders(sides, language);
  const isUnread = (part: Part): boolean => unread.has(part) || isProduct(part);
  return [
    {
      ...change,
      base: without(base, before.filter(isUnread), language),
      head: without(head, after.filter(isUnread), language),
    },
  ];
}

/**
 * The changed test files, with the tests that the patch leaves alone blanked on both sides, so that they are never
 * parsed. Every line keeps its number.
 */
export const testExcerptsOf = derived(({ changes }: Submission): Change[] => changes.flatMap(excerptOf));
