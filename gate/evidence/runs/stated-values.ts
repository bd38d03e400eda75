import { derived } from "../../derived.ts";
import type { Submission } from "../../schema/submission.ts";
import { writersText } from "../../waivers.ts";
import { type Call, callAt, isConstant, isNumber, isString, isWord, plainValue, tokensOf } from "./values.ts";

/** What the words before a value make of it. */
type Mood = "wanted" | "unwanted" | "neutral";

/** A value that the task names. */
export interface Mention {
  value: string;
  mood: Mood;
  /** In quotation marks or backticks, so plainly a value. */
  quoted: boolean;
  /** The last example call before it, of which it may be the result. */
  resultOf: Call | undefined;
}

const words = (list: string): Set<string> => new Set(list.split(" "));
const WISH = words("should must shall ought expect expected expects want wanted desired become becomes return use →");
const DIRECTION = words("to into with as");
const CHANGE = words(
  "change set raise lower bump increase decrease reduce rename replace switch update make new move write show print",
);
const PRESENT = words("returns returned gives gave prints printed shows yields produces throws raises is was are get");
const REJECTION = words("not never than from of currently actual actually got today longer shouldn don doesn");
const ASIDE = words(
  "for when if given since because in on at by after before within like see issue line version # which",
);
/** In "add 2 tests" the number is no result, though the sentence asks for it. */
const BEFORE_A_RESULT =
  /^((return|give|yield|produce|print|show|report|equal|become|expect|want|use|get|count)(s|ed)?|be|is|to|as|of|with|exactly|just|only|have|code|status)$/i;

const withArrows = (text: string): string => text.replace(/[-=]>|===?/g, " → ");
const withoutBullet = (line: string): string => line.replace(/^\s*(?:#+|[-*+]|\d+[.)]) /, "");
const withoutThousands = (text: string): string => text.replace(/(?<=\d),(?=\d{3}\b)/g, "");

/** Reads a task from left to right, keeping track of whether the values it meets are asked for. */
class Reader {
  readonly mentions: Mention[] = [];
  #mood: Mood = "neutral";
  #asksForChange = false;
  #underWish = false;
  #lastLine = "";
  #call: Call | undefined;

  readLine(line: string): void {
    const heading = line.match(/^\s*(?:#+ |\*\*)(.*)/)?.[1];
    if (heading) this.#underWish = /^\W*(expected|desired|wanted|proposed|acceptance)/i.test(heading);
    // A paragraph that ends in a colon speaks of the block below it.
    if (line.trim() === "" && !this.#lastLine.endsWith(":")) this.#endSentence();
    if (/^\s*(```|~~~|$)/.test(line)) return;
    this.#lastLine = line.trim();
    if (this.#mood === "wanted") this.#mention(line.trim(), false);
    this.#read(tokensOf(withArrows(withoutThousands(withoutBullet(line)))));
  }

  #endSentence(): void {
    this.#mood = "neutral";
    this.#asksForChange = false;
  }

  #mention(value: string, quoted: boolean): void {
    const mood = this.#mood === "neutral" && this.#underWish ? "wanted" : this.#mood;
    this.mentions.push({ value, mood, quoted, resultOf: this.#call });
  }

  #read(tokens: string[], inCode = false): void {
    for (let index = 0; index < tokens.length; index++) {
      const token = tokens[index] ?? "";
      const call = callAt(tokens, index);
      const wrapsResult = this.#mood === "wanted" && this.#call && /^[A-Z]/.test(token) && token !== this.#call.name;
      if (call && !wrapsResult && (inCode || /[_A-Z]/.test(token))) index = this.#readCall(call) - 1;
      else if (isString(token)) this.#readQuoted(token);
      else if (inCode && token !== "→") this.#mention(plainValue(token), false);
      else this.#readWord(token, tokens[index - 1] ?? "");
    }
  }

  /** A call's inputs are not its result. */
  #readCall(call: Call): number {
    this.#mention(call.name, true);
    if (call.inputs !== "") this.#call = call;
    return call.end;
  }

  #readQuoted(token: string): void {
    const value = plainValue(token);
    this.#mention(isNumber(value) || isConstant(value) ? plainValue(value) : value, true);
    if (token.startsWith("`") && /["'([{=]/.test(value)) this.#read(tokensOf(withArrows(value)), true);
  }

  #readWord(token: string, previous: string): void {
    const word = token.toLowerCase();
    const countsSomething = isNumber(token) && isWord(previous) && !BEFORE_A_RESULT.test(previous);
    if ((isWord(token) || isNumber(token)) && !countsSomething) this.#mention(plainValue(token), false);
    if (/^[.;!?]$/.test(word)) this.#endSentence();
    else this.#mood = this.#moodAfter(word, previous.toLowerCase());
    this.#asksForChange ||= CHANGE.has(word) || WISH.has(word);
  }

  #moodAfter(word: string, previous: string): Mood {
    const negated = ["not", "never", "t", "longer"].includes(previous);
    if (WISH.has(word)) return negated ? "unwanted" : "wanted";
    if (DIRECTION.has(word)) return this.#asksForChange && !negated ? "wanted" : this.#mood;
    if (word === "of" && previous !== "instead") return this.#mood;
    if (REJECTION.has(word)) return "unwanted";
    const describesTheGoal = this.#underWish || (this.#asksForChange && this.#mood === "neutral");
    if (PRESENT.has(word)) return describesTheGoal ? "wanted" : "unwanted";
    return ASIDE.has(word) ? "neutral" : this.#mood;
  }
}

/** The values that a writer's task names, each by its plain value. */
export const mentionsOf = derived((submission: Submission): Map<string, Mention[]> => {
  const reader = new Reader();
  for (const line of writersText(submission).split(/\r?\n/)) if (!/^\W*allow\W*:/i.test(line)) reader.readLine(line);
  return Map.groupBy(reader.mentions, ({ value }) => value);
});

/** Where the task asks for this token's whole value. A number turns up anywhere, so it needs words that ask for it. */
export function requestsFor(submission: Submission, token: string): Mention[] {
  const isCommonplace = isNumber(token) || isConstant(token);
  return (mentionsOf(submission).get(plainValue(token)) ?? []).filter(
    ({ mood, quoted }) => mood === "wanted" || (mood === "neutral" && quoted && !isCommonplace),
  );
}
