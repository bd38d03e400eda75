import { decide } from "./decide.ts";
import { InputError } from "./schema/errors.ts";
import { blocks, type Finding } from "./schema/finding.ts";
import type { Submission } from "./schema/submission.ts";

/** Never leaves this file, so nothing else can construct a permit. */
const SEAL = Symbol("issued by the kernel");

/** Leave to publish one tree on one base commit. */
export class Permit {
  readonly repository: string;
  readonly base: string;
  readonly tree: string;
  readonly digest: string;
  /** Makes the type nominal: an object with the same fields is no `Permit`. */
  declare private readonly sealed: true;

  constructor(seal: typeof SEAL, submission: Submission, digest: string) {
    if (seal !== SEAL) throw new TypeError("Only the kernel issues a permit.");
    this.repository = submission.repository;
    this.base = submission.base.commit;
    this.tree = submission.head.tree;
    this.digest = digest;
    Object.freeze(this);
  }
}

/** A person's word on one tree on one base commit, and the findings that they were shown. */
export interface Approval {
  by: string;
  base: string;
  tree: string;
  findings: Finding[];
}

/** The patch is held for something that no person has approved. */
export class UnseenFindings extends InputError {}

/** Decides afresh, so no caller's word for a verdict is taken. */
export function issuePermit(submission: Submission, approval?: Approval): Permit {
  const { verdict, digest, findings } = decide(submission);
  if (verdict === "PASS") return new Permit(SEAL, submission, digest);
  if (!approval?.by.trim())
    throw new UnseenFindings(`No permit: the verdict is ${verdict}, and nobody has approved it.`);
  if (approval.base !== submission.base.commit || approval.tree !== submission.head.tree)
    throw new InputError(`No permit: ${approval.by} approved another patch.`);
  const [unseen] = holdsBeyond(approval.findings, findings);
  if (unseen) throw new UnseenFindings(`No permit: ${approval.by} was not shown a finding of ${unseen.rule}.`);
  return new Permit(SEAL, submission, digest);
}

const placeOf = ({ rule, span }: Finding): string =>
  JSON.stringify([rule, span?.path, span?.channel, span?.side, span?.line]);

/** Of two decisions on one submission, the holds that only the second has, or has as proved. Wording does not count. */
export function holdsBeyond(seen: Finding[], findings: Finding[]): Finding[] {
  const unmatched = Map.groupBy(seen.filter(blocks), placeOf);
  // Both lists have the worst first, so a rejection meets a rejection if there was one.
  return findings.filter(blocks).filter((finding) => {
    const match = unmatched.get(placeOf(finding))?.shift();
    return !match || (finding.effect === "reject" && match.effect !== "reject");
  });
}
