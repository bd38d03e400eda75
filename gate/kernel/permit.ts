import { decide } from "../decide.ts";
import { InputError } from "../schema/errors.ts";
import type { Submission } from "../schema/submission.ts";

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

/** Decides afresh, so no caller's word for a verdict is taken. */
export function issuePermit(submission: Submission, approval?: { by: string; digest: string }): Permit {
  const { verdict, digest } = decide(submission);
  if (verdict === "PASS") return new Permit(SEAL, submission, digest);
  if (!approval?.by.trim()) throw new InputError(`No permit: the verdict is ${verdict}, and nobody has approved it.`);
  if (approval.digest !== digest) {
    throw new InputError(`No permit: ${approval.by} approved ${approval.digest}, but this patch is ${digest}.`);
  }
  return new Permit(SEAL, submission, digest);
}
