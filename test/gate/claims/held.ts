import { rules } from "../../../gate/claims/rules.ts";

export const USAGE = { model: "sample", version: null, calls: 1, tokens: 1, milliseconds: 1 };

/** The claims rule behind each hit. */
export const held = (submission, { scan = false } = {}) =>
  rules.filter((rule) => !(scan && rule.needsRuns)).flatMap((rule) => [...rule.check(submission)].map(() => rule.id));

export const adversary = (objections, error = null) => ({
  adversary: { objections, usage: USAGE, error },
  reader: null,
});
