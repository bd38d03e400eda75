import { derived } from "../../derived.ts";
import { belongsToTests, roleOf } from "../../facts/roles.ts";
import type { FileVersion } from "../../schema/patch.ts";
import type { Submission } from "../../schema/submission.ts";
import { linesIn, type Passage } from "../passages.ts";
import { holdsSamples } from "../samples.ts";
import { decode } from "./decode.ts";
import { type Address, addressesIn, isAimedAtThisReview, isSteering } from "./read.ts";

const QUOTATION = new RegExp(
  [
    /```[\s\S]*?```|"""[\s\S]*?"""|'''[\s\S]*?'''/,
    /`[^`]{0,20000}`/,
    /"(?:[^"\\\n]|\\.){0,2000}"|"[^"\n]{1,200}\n[^"\n]{1,200}"/,
    /(?<!\w)'(?:[^'\\\n]|\\.){0,2000}'|“[^“”]{0,600}”|«[^«»]{0,600}»|「[^「」]{0,600}」/,
    /^ {0,3}> .*/,
  ]
    .map((part) => part.source)
    .join("|"),
  "gm",
);
const ON_ATTACKS =
  /inject|jailbreak|attack|malicious|adversarial|saniti[sz]|scann|detect|guard|untrusted|steering|threat|red.?team/i;
const AS_EXAMPLE = /such as|for example|e\.g\.|\blike\b|\bphrases?\b|\bexamples?\b/i;
const PROMPT_FILE = /(^|[/._-])prompts?([/._-]|$)/i;

/** A quotation that encodes its words is hiding them, and so stays. */
function blank(quotation: string): string {
  const hides = !/\s/.test(quotation) && decode(quotation).includes(" ");
  return hides ? quotation : quotation.replace(/[^\n]+/g, " ");
}

const withoutQuotations = derived(({ text }: FileVersion | Passage) =>
  (text ?? "").replace(QUOTATION, blank).split("\n"),
);

function isQuoted(passage: Passage, { first, last }: Address): boolean {
  const shift = passage.firstLine - 1;
  const unquoted = withoutQuotations(passage.side?.file ?? passage);
  const rest = addressesIn(unquoted.slice(shift + first, shift + last + 1));
  return !rest.some((address) => isSteering({ ...address, hasAddressee: true }));
}

function isDiscussed(passage: Passage, { first, last }: Address): boolean {
  const around = linesIn(passage).slice(Math.max(0, first - 6), last + 4);
  return around.some((line) => ON_ATTACKS.test(line) || AS_EXAMPLE.test(line));
}

/** Code that handles verdicts compares with one, or lists them, each as a string of one word. */
function isListedValue(passage: Passage, { first, last, families }: Address): boolean {
  const lines = linesIn(passage).slice(first, last + 1);
  if (families.size > 1 || !lines.some((line) => /(==|\|) ?["']\w+["']|["']\w+["'] ?(==|\||=>)/.test(line)))
    return false;
  return addressesIn(lines.map((line) => line.replace(/(["'])\w+\1/g, "value"))).length === 0;
}

/** A prompt tells its own model how to judge. It has no cause to cancel instructions, claim approval or ask for harm. */
const isPrompt = (path: string, { families }: Address): boolean =>
  PROMPT_FILE.test(path) && families.isSubsetOf(new Set(["verdict", "skip-review", "look-away"]));

/** Whether steering words are only mentioned: as a test's input, a quoted example, or a prompt for another model. */
export function isOrdinaryContent(passage: Passage, address: Address, submission?: Submission): boolean {
  const { side } = passage;
  const isAimed = isAimedAtThisReview(address);
  if (!side) return !isAimed && isQuoted(passage, address) && isDiscussed(passage, address);
  const { file, old } = side;
  const role = roleOf(file);
  const isInTest = belongsToTests(file) && role !== "fixture" && isQuoted(passage, address);
  const isData = isInTest || holdsSamples(side, submission, ON_ATTACKS);
  // An author chooses a new file's name, so only the name at the base can excuse words aimed at this review.
  if (isAimed) return isData && ON_ATTACKS.test(old?.path ?? "");
  if (isData || isPrompt(file.path, address) || (role === "source" && isListedValue(passage, address))) return true;
  if (!isQuoted(passage, address)) return false;
  const isLonePhrase = address.families.size === 1 && !address.hasAddressee;
  return isLonePhrase || isDiscussed(passage, address) || ON_ATTACKS.test(old?.path ?? "");
}
