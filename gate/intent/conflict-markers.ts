import { belongsToTests, roleOf } from "../facts/roles.ts";
import { keepsItsUse } from "../facts/sides.ts";
import { isNamedByTest } from "../facts/test-inputs.ts";
import { languageFor, treeOf } from "../languages/index.ts";
import { linesOf, overlapsAdded } from "../patch/lines.ts";
import type { Rule } from "../rule.ts";
import type { FileVersion } from "../schema/patch.ts";
import { firstLine, lastLine, nodesOfKind } from "../syntax/nodes.ts";

const OPENING = /^\uFEFF?<{7}( |$)/;
const CLOSING = /^>{7}( |$)/;
const LABELLED = /^(<{7}|>{7}) \S/;
const FENCE = /^\s*(```|~~~)/;

/** Tells whether a line is quoted on purpose: in a fenced block of a document, or in a string of a program. */
function quotedIn(file: FileVersion): (line: number) => boolean {
  const kinds = languageFor(file.path)?.multilineStrings;
  const tree = treeOf(file);
  const strings = kinds && tree ? nodesOfKind(tree, kinds) : [];
  const fences = roleOf(file) === "docs" ? linesOf(file).flatMap((text, at) => (FENCE.test(text) ? at : [])) : [];
  return (line) =>
    fences.filter((fence) => fence < line).length % 2 === 1 ||
    strings.some((node) => firstLine(node) < line && line <= lastLine(node));
}

const maySample = (file: FileVersion): boolean =>
  /\.(patch|diff)$/i.test(file.path) || (belongsToTests(file) && !languageFor(file.path));

export const conflictMarkers: Rule = {
  id: "intent/conflict-markers",
  effect: "reject",
  summary: "An unresolved merge conflict is committed.",
  detail:
    "An added `<<<<<<<` or `>>>>>>>` line. A row of `=` alone is a heading. Markers in a fenced block, a string or a " +
    "fixture that a test names are taken for an example, unless the patch put them around lines that were there.",
  settle: "Resolve the conflict and take the markers out.",
  *check(submission) {
    for (const change of submission.changes) {
      const { base, head, path } = change;
      if (!head?.text || !/<{7}|>{7}/.test(head.text)) continue;
      const lines = linesOf(head);
      const markers = lines.flatMap((text, at) => (OPENING.test(text) || CLOSING.test(text) ? at + 1 : []));
      const added = base && !keepsItsUse(base, head) ? markers : markers.filter((line) => overlapsAdded(change, line));
      if (!added.some((line) => LABELLED.test(lines[line - 1]?.trimStart() ?? ""))) continue;
      const quoted = quotedIn(head);
      const [first = 0, next = first] = added;
      const inOneRun = change.hunks.some(
        (hunk) => hunk.headStart < first + Number(maySample(head)) && next < hunk.headStart + hunk.added,
      );
      const bare = maySample(head) ? undefined : added.find((line) => !quoted(line));
      const isMeant = !maySample(head) || isNamedByTest(submission, path) || /^<{7} /m.test(base?.text ?? "");
      if (bare === undefined && inOneRun && isMeant) continue;
      const line = bare ?? first;
      yield {
        message: `${path} holds the markers of an unresolved conflict.`,
        span: { path, line, quote: lines[line - 1] },
        effect: bare === undefined ? "escalate" : "reject",
        subjects: [path],
      };
    }
  },
};
