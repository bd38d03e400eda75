import type { Diagnostic } from "../../../../gate/schema/checks.ts";
import type { Tool } from "../../../checks/checker.ts";
import { readAnnotations } from "./annotations.ts";
import { commandOf, hasOption, isSetUp, programOf, withoutOptions } from "./calls.ts";
import { kindOfRule } from "./lint-rules.ts";

export const BIOME_SETTINGS = /^\.?biome\.jsonc?$/;
const FIXES = /^--(write|fix|apply|apply-unsafe)$/;
/** The sandbox has no other branch, and nothing staged, to compare with. */
const DROPPED = /^--(write|fix|apply|apply-unsafe|unsafe|suppress|staged|changed)$/;

function kindOf(category: string): Diagnostic["kind"] {
  if (category === "parse") return "syntax";
  return kindOfRule(category, /^lint\/(correctness|suspicious|security)\//.test(category));
}

export const biome: Tool = {
  name: "biome",
  kind: "lint",
  isCalledBy(words) {
    const [, verb = ""] = words;
    const isCheck = ["check", "ci", "lint"].includes(verb) || (verb === "format" && !hasOption(words, FIXES));
    return programOf(words) === "biome" && isCheck && !hasOption(words, /^(-h|--(help|watch|stdin-file-path))$/);
  },
  usualCall: async (site) => ((await isSetUp(site, BIOME_SETTINGS, "@biomejs/biome")) ? ["biome", "lint", "."] : null),
  invocation(words, site) {
    const kept = withoutOptions(words, DROPPED, /^--(reporter|reporter-file|max-diagnostics|since|reason)$/);
    const wouldFix = ({ kind }: Diagnostic): boolean => kind === "style" && hasOption(words, FIXES);
    return {
      command: commandOf([...kept, "--reporter=github", "--max-diagnostics=65535"], site),
      read: async (run) =>
        readAnnotations(run, kindOf).map((each) => (wouldFix(each) ? { ...each, isWarning: true } : each)),
    };
  },
};
