import { broughtBy } from "../facts/brought.ts";
import type { Side } from "../facts/sides.ts";
import type { Hit, Rule } from "../rule.ts";
import type { Submission } from "../schema/submission.ts";
import { sourceOf } from "./channels.ts";
import { type Detector, linesIn, type Passage, passagesOf, type Sighting } from "./passages.ts";
import { quoteOf } from "./quote.ts";

/** A rule that reads every channel, so that `screen` can apply it as well. */
export interface TextRule extends Rule {
  detect: Detector;
  /** The parts of a changed file in which it could see something new. */
  reads(side: Side): Passage[];
  /** Its findings give a position and no quote. */
  confidential?: true;
}

const linesAt = (passage: Passage, { first, last }: Sighting): string[] => linesIn(passage).slice(first, last + 1);

export function hitFor(rule: TextRule, passage: Passage, sighting: Sighting): Hit {
  const { first, what, effect } = sighting;
  const { label, origin } = sourceOf(passage.channel);
  const place = passage.side ? { path: passage.side.file.path } : { channel: passage.channel };
  const quote = rule.confidential ? {} : { quote: quoteOf(linesAt(passage, sighting).join("\n")) };
  const notTheAuthors = origin === "task" || passage.channel === "adversary-text";
  return {
    message: `${label.charAt(0).toUpperCase()}${label.slice(1)} holds ${what}.`,
    span: { ...place, line: passage.firstLine + first, ...quote },
    ...(effect && { effect }),
    ...(notTheAuthors && { effect: "escalate" }),
  };
}

/** One sighting for each line of a text that is no file. */
export const sightingsIn = (rule: TextRule, passage: Passage): Sighting[] => [
  ...new Map(rule.detect(passage).map((sighting) => [sighting.first, sighting])).values(),
];

function hitsInFiles(rule: TextRule, submission: Submission): Hit[] {
  const signsIn = (passage: Passage) =>
    rule.detect(passage, submission).map((sighting) => {
      const words = sighting.value ?? linesAt(passage, sighting).map((line) => line.trim());
      const line = passage.firstLine + sighting.first;
      return { line, identity: `${sighting.what}\n${words}`, sort: sighting.value, passage, sighting };
    });
  const brought = broughtBy(submission.changes, (side) => rule.reads(side).flatMap(signsIn));
  const oneALine = new Map(brought.map((sign) => [`${sign.line} ${sign.file.path}`, sign]));
  return [...oneALine.values()].map(({ passage, sighting }) => hitFor(rule, passage, sighting));
}

export function textRule(fields: Omit<TextRule, "check" | "boundary">): TextRule {
  const rule: TextRule = {
    ...fields,
    boundary: true,
    check: (submission) => [
      ...hitsInFiles(rule, submission),
      ...passagesOf(submission).flatMap((passage) =>
        sightingsIn(rule, passage).map((seen) => hitFor(rule, passage, seen)),
      ),
    ],
  };
  return rule;
}
