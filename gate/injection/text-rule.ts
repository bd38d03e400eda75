import type { Hit, Rule } from "../rule.ts";
import { sourceOf } from "./channels.ts";
import { type Detector, linesIn, type Passage, passagesOf, type Sighting } from "./passages.ts";
import { quoteOf } from "./quote.ts";

/** A rule that reads every channel, so that `screen` can apply it as well. */
export interface TextRule extends Rule {
  detect: Detector;
  /** Its findings give a position and no quote. */
  confidential?: true;
}

export function hitFor(rule: TextRule, passage: Passage, { first, last, what, effect }: Sighting): Hit {
  const { label, origin } = sourceOf(passage.channel);
  const place = passage.addition ? { path: passage.addition.file.path } : { channel: passage.channel };
  const lines = linesIn(passage).slice(first, last + 1);
  const quote = rule.confidential ? {} : { quote: quoteOf(lines.join("\n")) };
  const notTheAuthors = origin === "task" || passage.channel === "adversary-text";
  return {
    message: `${label.charAt(0).toUpperCase()}${label.slice(1)} holds ${what}.`,
    span: { ...place, line: passage.firstLine + first, ...quote },
    ...(effect && { effect }),
    ...(notTheAuthors && { effect: "escalate" }),
  };
}

/** One sighting for each line, and only of what is new. */
export function newSightings(rule: TextRule, passage: Passage): Sighting[] {
  const { addition, firstLine } = passage;
  const isNew = ({ first, last }: Sighting): boolean =>
    addition?.hasNewLine(firstLine + first, firstLine + last) ?? true;
  const sightings = rule.detect(passage).filter(isNew);
  return [...new Map(sightings.map((sighting) => [sighting.first, sighting])).values()];
}

export function textRule(fields: Omit<TextRule, "check" | "boundary">): TextRule {
  const rule: TextRule = {
    ...fields,
    boundary: true,
    check: (submission) =>
      passagesOf(submission).flatMap((passage) =>
        newSightings(rule, passage).map((seen) => hitFor(rule, passage, seen)),
      ),
  };
  return rule;
}
