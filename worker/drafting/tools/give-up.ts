import * as z from "zod";
import type { Requirement } from "../../../gate/schema/task.ts";
import type { Shorten } from "../../screen.ts";
import { type Missing, tool } from "./tool.ts";

const LONGEST_TEXT = 4000;

const Gap = z.object({
  requirement: z.string().describe("The requirement's id."),
  missing: z.string().describe("What you would need in order to meet it."),
  from: z.string().nullish().describe("Who can supply that."),
});
type Gap = z.infer<typeof Gap>;

export const giveUp = tool({
  name: "give_up",
  description: "Ends your work with no patch. Use it when the task cannot honestly be done here.",
  args: z.object({
    reason: z.string().trim().min(1).describe("Why the task cannot be done."),
    requirements: z.array(Gap).optional().describe("What is missing, requirement by requirement."),
  }),
  async run({ reason, requirements: gaps = [] }, { requirements, shorten }) {
    const missing = requirements.map((requirement) => missingFor(requirement, gaps, shorten));
    return { kind: "gave-up", reason: shorten(reason, LONGEST_TEXT), missing };
  },
});

/** The list is code's, so no requirement can be left off it. Null says that the model did not tell. */
function missingFor({ id, text }: Requirement, gaps: Gap[], shorten: Shorten): Missing {
  const names = [id, text, `${id}: ${text}`].map((name) => name.toLowerCase());
  const gap = gaps.find(({ requirement }) => names.includes(requirement.trim().toLowerCase()));
  const said = (words: string | null | undefined): string | null => (words ? shorten(words, LONGEST_TEXT) : null);
  return { requirement: text, missing: said(gap?.missing), from: said(gap?.from) };
}
