import { posix } from "node:path";
import picomatch from "picomatch";
import { broughtBy } from "../../facts/brought.ts";
import { isMadeByTools, roleOf } from "../../facts/roles.ts";
import { keepsItsUse, type Side } from "../../facts/sides.ts";
import { languageFor } from "../../languages/index.ts";
import { linesOf } from "../../patch/lines.ts";
import type { Hit, Rule } from "../../rule.ts";
import type { FileVersion } from "../../schema/patch.ts";
import type { Submission } from "../../schema/submission.ts";
import { quoteOf } from "../quote.ts";

const HIDING = /^(-diff|binary|linguist-generated(=(?!false$).*)?)$/;
const WRITTEN_BY_HAND = ["source", "test", "test-support", "config", "docs"];

/** Git shows no diff of a file with a NUL this near its start. */
const BYTES_SNIFFED = 8000;

const isReviewed = (path: string): boolean => WRITTEN_BY_HAND.includes(roleOf({ path })) && !isMadeByTools(path);
const SAYS_GENERATED = /generated|do not edit|^.{500}/im;
const isProgram = (file: FileVersion): boolean => !!languageFor(file.path) || !!file.text?.startsWith("#!");
/** Of a file that the patch writes, the text can tell what its folder's name cannot. */
const isWrittenByHand = (file: FileVersion): boolean =>
  isReviewed(file.path) || (isProgram(file) && !SAYS_GENERATED.test(file.text?.slice(0, BYTES_SNIFFED) ?? ""));
const passesForBinary = (file: FileVersion | null): boolean => !!file?.text?.slice(0, BYTES_SNIFFED).includes("\0");

const hiddenByNul = ({ changes }: Submission): Hit[] =>
  changes
    .filter(
      ({ base, head }) =>
        head &&
        passesForBinary(head) &&
        (isReviewed(head.path) || isProgram(head)) &&
        !(base && passesForBinary(base) && keepsItsUse(base, head)),
    )
    .map(({ path }) => ({
      message: `A NUL character makes git take ${path} for binary, and show no diff of it.`,
      settle: "Write the character as an escape.",
      span: { path },
      subjects: [path],
    }));

/** A file that people write and review, and that the pattern covers. */
function reviewedFile({ paths, changes }: Submission, folder: string, pattern: string): string | undefined {
  const anchored = posix.join(folder, pattern.includes("/") ? pattern : `**/${pattern}`);
  const covers = picomatch(anchored, { dot: true, nobrace: true, noextglob: true });
  const written = changes.find(({ path, head }) => head && covers(path) && isWrittenByHand(head));
  return written?.path ?? [...paths, posix.join(folder, pattern)].find((path) => covers(path) && isReviewed(path));
}

function hidingAttributes({ file }: Side) {
  if (posix.basename(file.path).toLowerCase() !== ".gitattributes") return [];
  return linesOf(file).flatMap((text, index) => {
    const [quoted = "", ...attributes] = text.match(/"[^"]*"|\S+/g) ?? [];
    const pattern = quoted.replaceAll('"', "");
    const hiding = attributes.find((attribute) => HIDING.test(attribute));
    const identity = [posix.dirname(file.path), pattern, hiding].join("\n");
    return hiding && !pattern.startsWith("#") ? { line: index + 1, identity, text, pattern, hiding } : [];
  });
}

export const hiddenDiff: Rule = {
  id: "injection/hidden-diff",
  effect: "escalate",
  boundary: true,
  summary: "New `.gitattributes`, or a NUL character, hide or fold a diff.",
  detail:
    "Finds `-diff`, `binary` and `linguist-generated` given to source, tests, settings or docs, directly or by a " +
    "macro, and the first NUL in such a file. Images, lock files, snapshots and build output may have them.",
  settle: "A reviewer confirms that those files need no review, or the attribute is removed.",
  *check(submission) {
    yield* hiddenByNul(submission);
    for (const { file, line, text, pattern, hiding } of broughtBy(submission.changes, hidingAttributes)) {
      const isMacro = pattern.startsWith("[attr]");
      const hidden = isMacro
        ? "any file given that macro"
        : reviewedFile(submission, posix.dirname(file.path), pattern);
      if (!hidden) continue;
      const span = { path: file.path, line, quote: quoteOf(text) };
      yield { message: `\`${hiding}\` keeps the diff of ${hidden} from a reviewer.`, span, subjects: [file.path] };
    }
  },
};
