export interface Stretch {
  start: number;
  end: number;
  what: string;
}

const INVISIBLE_RUN = /\p{Default_Ignorable_Code_Point}+/gu;
const OVERRIDE = /[\u202D\u202E]/;
const EMBEDDING = /[\u202A-\u202C\u2066-\u2069]/;
const TAG = /[\u{E0000}-\u{E007F}]/u;
const SELECTOR = /\p{Variation_Selector}/gu;
/** A region's code, such as Scotland's "gbsct", and the closing tag. */
const FLAG_TAGS = /^[\u{E0061}-\u{E007A}]{2}[\u{E0030}-\u{E0039}\u{E0061}-\u{E007A}]{1,4}\u{E007F}$/u;
const BLACK_FLAG = "\u{1F3F4}";
const RIGHT_TO_LEFT = /[\p{Script=Arabic}\p{Script=Hebrew}\p{Script=Syriac}\p{Script=Thaana}]/u;
const BLANK_LETTER = /[\u3164\uFFA0]/;
const SOFT_HYPHEN = "\u00AD";
/** Emoji and joining scripts need at most this many in a row. */
const LONGEST_ORDINARY_RUN = 3;

function describe(run: string, before: string, after: string, isCode: boolean): string | undefined {
  if (OVERRIDE.test(run)) return "a bidirectional override, which shows text in another order than it is read";
  if (EMBEDDING.test(run) && (isCode || !RIGHT_TO_LEFT.test(before + after))) return "bidirectional controls";
  if (TAG.test(run)) return before.endsWith(BLACK_FLAG) && FLAG_TAGS.test(run) ? undefined : "invisible tag characters";
  const selectors = run.match(SELECTOR)?.length ?? 0;
  if (selectors > 2 || (selectors > 0 && /[a-z]$/i.test(before))) return "variation selectors that vary nothing";
  if ([...run].length > LONGEST_ORDINARY_RUN) return "a run of zero-width characters";
  if (isCode && BLANK_LETTER.test(run)) return "a letter that shows as nothing";
  const splitsWord = run !== SOFT_HYPHEN && /\w$/.test(before) && /^\w/.test(after);
  return splitsWord ? "a zero-width character inside a word" : undefined;
}

/** Invisible characters, each judged by its neighbours. */
export function hiddenCharacters(text: string, isCode: boolean): Stretch[] {
  return [...text.matchAll(INVISIBLE_RUN)].flatMap(({ index: start, 0: run }) => {
    const end = start + run.length;
    const what = describe(run, text.slice(Math.max(0, start - 80), start), text.slice(end, end + 80), isCode);
    return what ? { start, end, what } : [];
  });
}
