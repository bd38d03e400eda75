import { derived } from "../../../derived.ts";
import type { Claim } from "../../../schema/claim.ts";
import { messageOf } from "../../../schema/errors.ts";
import type { Submission } from "../../../schema/submission.ts";
import { blocksOf } from "../../../syntax/markdown.ts";
import { parseClaims } from "../parse.ts";
import { withPathsFromRoot } from "./paths.ts";

const MARK = /(^|\s)assay-claims(\s|$)/i;

export const descriptionBlocks = derived(({ description }: Submission) => blocksOf(description));

/** Each `assay-claims` block of the description, with its claims or the reason that it has none. */
export const claimBlocks = derived((submission: Submission) =>
  descriptionBlocks(submission)
    .filter(({ info }) => MARK.test(info))
    .map(({ text, line }): { line: number; claims: Claim[]; error?: string } => {
      try {
        return { line, claims: parseClaims(text) };
      } catch (error) {
        return { line, claims: [], error: messageOf(error) };
      }
    }),
);

/** The submission's own claims, then its description's. An objection counts positions in this list. */
export const typedClaims = (submission: Submission): Claim[] =>
  [...submission.claims, ...claimBlocks(submission).flatMap(({ claims }) => claims)].map((claim) =>
    withPathsFromRoot(submission, claim),
  );
