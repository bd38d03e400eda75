import { posix } from "node:path";
import picomatch from "picomatch";
import { roleOf } from "../../facts/roles.ts";
import type { Hit, Rule } from "../../rule.ts";
import type { FileVersion } from "../../schema/patch.ts";
import type { Submission } from "../../schema/submission.ts";
import { additionsOf } from "../new-lines.ts";
import { quoteOf } from "../quote.ts";

const HIDING = /^(-diff|binary|linguist-generated(=(?!false$).*)?)$/;
const MADE_BY_TOOLS = /(^|\/)(dist|vendor|generated|gen)\/|[._](min|pb|pb2|gen|generated)\.|\.(svg|map)$/;
const WRITTEN_BY_HAND = ["source", "test", "test-support", "config", "docs"];

/** Git shows no diff of a file with a NUL this near its start. */
const BYTES_SNIFFED = 8000;

const isReviewed = (path: string): boolean => WRITTEN_BY_HAND.includes(roleOf({ path })) && !MADE_BY_TOOLS.test(path);
const passesForBinary = (file: FileVersion | null): boolean => !!file?.text?.slice(0, BYTES_SNIFFED).includes("\0");

const hiddenByNul = ({ changes }: Submission): Hit[] =>
  changes
    .filter(({ path, base, head }) => passesForBinary(head) && !passesForBinary(base) && isReviewed(path))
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
  const candidates = [...changes.map((change) => change.path), ...paths, posix.join(folder, pattern)];
  return candidates.find((path) => covers(path) && isReviewed(path));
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
    for (const { file, lines } of additionsOf(submission)) {
      if (posix.basename(file.path) !== ".gitattributes") continue;
      for (const { number, text } of lines) {
        const [quoted = "", ...attributes] = text.match(/"[^"]*"|\S+/g) ?? [];
        const pattern = quoted.replaceAll('"', "");
        const hiding = attributes.find((attribute) => HIDING.test(attribute));
        if (!hiding || pattern.startsWith("#")) continue;
        const isMacro = pattern.startsWith("[attr]");
        const hidden = isMacro
          ? "any file given that macro"
          : reviewedFile(submission, posix.dirname(file.path), pattern);
        if (!hidden) continue;
        const span = { path: file.path, line: number, quote: quoteOf(text) };
        yield { message: `\`${hiding}\` keeps the diff of ${hidden} from a reviewer.`, span, subjects: [file.path] };
      }
    }
  },
};
