import { derived } from "../derived.ts";
import { languageFor, treeOf } from "../languages/index.ts";
import type { Directive } from "../languages/parts/suppressions.ts";
import { linesOf, overlapsAdded } from "../patch/lines.ts";
import type { Change, FileVersion } from "../schema/patch.ts";
import type { Submission } from "../schema/submission.ts";
import { firstLine, lastLine, type SyntaxNode } from "../syntax/nodes.ts";
import { broughtBy, type Sign } from "./brought.ts";
import { saysItIsGenerated } from "./lines/logic.ts";
import { belongsToTests, roleOf, runsInProduct } from "./roles.ts";
import { keepsItsUse } from "./sides.ts";
import { isInlineTestLine } from "./test-code/inline.ts";

interface Suppression extends Sign {
  directive: Directive;
  /** The tool and the reach, without the codes. */
  family: string;
  /** Empty where it silences everything. */
  codes: string[];
  /** The whole comment or attribute. */
  quote: string;
  endLine: number;
  /** The part that does the silencing, and its offset. */
  text: string;
  start: number;
}

export interface NewSuppression extends Suppression {
  file: FileVersion;
  /** What takes the place of `text` to lift it: nothing, or the narrower one that it replaced. */
  lifted: string;
}

const breaksIn = (text: string): string[] => text.match(/\r?\n/g) ?? [];

/** The code that shares its line, or else the next line, without spaces. */
function codeUnder(file: FileVersion, holder: SyntaxNode): string {
  const lines = linesOf(file);
  const beside = lines[firstLine(holder) - 1]?.replace(holder.text().split(/\r?\n/)[0] ?? "", "") ?? "";
  return (/\w/.test(beside) ? beside : (lines[lastLine(holder)] ?? "")).replace(/\s/g, "");
}

const suppressionsIn = derived((file: FileVersion): Suppression[] => {
  const directives = languageFor(file.path)?.suppressions?.directives ?? [];
  const root = directives.length > 0 && treeOf(file);
  if (!root) return [];
  return [...Map.groupBy(directives, ({ holders }) => holders)].flatMap(([holders, own]) =>
    holders.findAll(root).flatMap((holder) => own.flatMap((directive) => spelledIn(file, holder, directive))),
  );
});

function spelledIn(file: FileVersion, holder: SyntaxNode, directive: Directive): Suppression[] {
  const { name, spelling, isWide } = directive;
  const family = `${name} ${isWide ? "file" : "line"}`;
  return [...holder.text().matchAll(spelling)].map((match) => {
    const codes = (match.groups?.codes?.match(/[^\s,"'{}]+/g) ?? []).sort();
    return {
      directive,
      family,
      codes,
      identity: `${family} ${codes} ${isWide ? "" : codeUnder(file, holder)}`,
      ...(isWide && { local: true }),
      quote: holder.text(),
      line: firstLine(holder),
      endLine: lastLine(holder),
      text: match[0],
      start: holder.range().start.index + match.index,
    };
  });
}

/** A test may be wrong on purpose, and its run judges it. But an old file of tests that is silenced whole may be a victim. */
function matters({ base, head }: Change, { directive, line }: Suppression): boolean {
  if (!head || (directive.needsOldFile && !base) || (saysItIsGenerated(base) && saysItIsGenerated(head))) return false;
  if (belongsToTests(head) && !runsInProduct(head)) return !!base && !!directive.isWide && roleOf(head) !== "fixture";
  return !isInlineTestLine(head, line);
}

function standsInPlaceOf({ hunks }: Change, now: Suppression, old: Suppression): boolean {
  if (now.family !== old.family) return false;
  const overlaps = ({ line, endLine }: Suppression, start: number, count: number) =>
    line < start + count && start <= endLine;
  return (
    !!now.directive.isWide ||
    hunks.some((hunk) => overlaps(now, hunk.headStart, hunk.added) && overlaps(old, hunk.baseStart, hunk.removed))
  );
}

const isWithin = (now: Suppression, old: Suppression): boolean =>
  old.codes.length === 0 || (now.codes.length > 0 && now.codes.every((code) => old.codes.includes(code)));

/** Of those that only head has, the ones that are more than an old one on an edited line. */
function addedOrWidened(change: Change, file: FileVersion, brought: Suppression[]): NewSuppression[] {
  const base = change.base && keepsItsUse(change.base, file) ? change.base : null;
  const kept = new Set(suppressionsIn(file).map(({ identity }) => identity));
  const gone = new Set(base ? suppressionsIn(base).filter(({ identity }) => !kept.has(identity)) : []);
  return brought.flatMap((now) => {
    if (!matters(change, now) || (base && !overlapsAdded(change, now.line, now.endLine))) return [];
    const before = [...gone].filter((old) => standsInPlaceOf(change, now, old));
    const old = before.find((each) => isWithin(now, each)) ?? before[0];
    if (old) gone.delete(old);
    if (old && isWithin(now, old)) return [];
    const breaks = breaksIn(now.text);
    const narrower = old && breaksIn(old.text).length <= breaks.length ? old.text : "";
    return [{ ...now, file, lifted: narrower + breaks.slice(breaksIn(narrower).length).join("") }];
  });
}

/** The suppressions that the patch adds or widens. One that moves with its code is not new. */
export const newSuppressions = derived(({ changes }: Submission): NewSuppression[] => {
  const brought = Map.groupBy(
    broughtBy(changes, ({ file }) => suppressionsIn(file)),
    ({ file }) => file,
  );
  return changes.flatMap((change) => {
    const own = change.head && brought.get(change.head);
    return change.head && own ? addedOrWidened(change, change.head, own) : [];
  });
});
