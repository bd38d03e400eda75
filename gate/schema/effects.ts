import type { Finding } from "./finding.ts";

export const blocks = (finding: Finding): boolean => finding.effect !== "note";

/** True of a finding that says "could not check", which is never the author's fault. */
export const isUnchecked = (finding: Finding): boolean => finding.rule.endsWith("/unchecked");
