import { blocks, type Finding, type Stage } from "./schema/finding.ts";

/**
 * What would hold a patch if one stage did not exist. It is no `Decision`, so nothing can be published on it.
 *
 * No examining stage reads another's findings, so leaving them out is the same as not running the stage. The kernel's
 * findings are those of the whole gate, so it neither reports the stage missing nor repeats the stage's work.
 */
export const holdsWithout = (findings: Finding[], stage: Stage | null): Finding[] =>
  findings.filter((finding) => blocks(finding) && finding.rule.split("/")[0] !== stage);
