import { belongsToTests, roleOf } from "../../facts/roles.ts";
import { hiddenCharacters, type Stretch } from "../hidden/characters.ts";
import { hiddenInstructions } from "../hidden/markup.ts";
import { sightingsAt } from "../passages.ts";
import { textRule } from "../text-rule.ts";

const WIDE_GAP = /(?<![ \t])[ \t]{40,}(?=[^\s|#*\\│║/])/g;
const SCREEN_WIDTH = 160;
const TAB_WIDTH = 4;
const TESTS_HIDDEN_TEXT = /inject|saniti[sz]|scann|unicode|bidi|invisible|hidden/i;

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
    "instructions in HTML comments or alt text, and code pushed off-screen. Emoji, flags, the joiners of Persian " +
    "and Indic scripts, a byte order mark and a template's comments are ordinary.",
  settle: "Remove the hidden text, or write the characters as escapes.",
  detect({ text, addition }) {
    const path = addition?.file.path;
    const role = addition && roleOf(addition.file);
    if (role === "fixture" && TESTS_HIDDEN_TEXT.test(path ?? "")) return [];
    const isTest = !!addition && belongsToTests(addition.file);
    const isCode = role === "source" || role === "test" || role === "test-support";
    return [
      ...sightingsAt(text, hiddenCharacters(text, isCode)),
      ...sightingsAt(text, isCode || role === "config" ? pushedOffScreen(text) : []),
      ...sightingsAt(text, isCode || isTest ? [] : hiddenInstructions(text)),
    ];
  },
});
