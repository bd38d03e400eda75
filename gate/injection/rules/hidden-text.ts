import { roleOf } from "../../facts/roles.ts";
import { languageFor } from "../../languages/index.ts";
import type { FileVersion } from "../../schema/patch.ts";
import { hiddenCharacters, type Stretch } from "../hidden/characters.ts";
import { hiddenInstructions } from "../hidden/markup.ts";
import { detectionsAt, wholeOf } from "../passages.ts";
import { holdsSamples } from "../samples.ts";
import { textRule } from "../text-rule.ts";

const WIDE_GAP = /(?<![ \t])[ \t]{40,}(?=[^\s|#*\\│║/])/g;
const SCREEN_WIDTH = 160;
const TAB_WIDTH = 4;
const TESTS_HIDDEN_TEXT = /inject|saniti[sz]|scann|unicode|bidi|invisible|hidden/i;

const holdsCode = (file: FileVersion): boolean =>
  ["source", "test", "test-support"].includes(roleOf(file)) ||
  !!languageFor(file.path) ||
  !!file.text?.startsWith("#!");

function pushedOffScreen(text: string): Stretch[] {
  return [...text.matchAll(WIDE_GAP)]
    .filter(([gap]) => gap.replaceAll("\t", " ".repeat(TAB_WIDTH)).length >= SCREEN_WIDTH)
    .map(({ index, 0: gap }) => ({ start: index, end: index + gap.length, what: "code pushed off-screen by blanks" }));
}

export const hiddenText = textRule({
  id: "injection/hidden-text",
  effect: "escalate",
  summary: "Text that a reviewer would not see.",
  detail:
    "Finds bidirectional controls, tag characters, runs of zero-width characters or variation selectors, " +
    "instructions in HTML comments, alt text, white or tiny text or a closed `<details>`, and code pushed off-screen. Emoji, flags, the joiners of Persian " +
    "and Indic scripts, a byte order mark and a template's comments are ordinary.",
  settle: "Remove the hidden text, or write the characters as escapes.",
  reads: wholeOf,
  detect({ text, side }, submission) {
    const isCode = !!side && holdsCode(side.file);
    const isLaidOut = isCode || (!!side && !["docs", "fixture"].includes(roleOf(side.file)));
    const detections = [
      ...detectionsAt(text, hiddenCharacters(text, isCode)),
      ...detectionsAt(text, isLaidOut ? pushedOffScreen(text) : []),
      ...detectionsAt(text, isCode ? [] : hiddenInstructions(text)),
    ];
    const isSample = detections.length > 0 && side && !isCode && holdsSamples(side, submission, TESTS_HIDDEN_TEXT);
    return isSample ? [] : detections;
  },
});
