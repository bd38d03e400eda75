import type { Diagnostic } from "../../../../gate/schema/checks.ts";
import type { Tool } from "../../../checks/checker.ts";
import { readAnnotations } from "./annotations.ts";
import { commandOf, hasOption, isSetUp, programOf, withoutOptions } from "./calls.ts";
import { kindOfRule } from "./lint-rules.ts";

export const OXLINT_SETTINGS = /^(\.oxlintrc\.jsonc?|oxlint\.config\.m?ts)$/;
const CHECKS_NOTHING = /^(-[hV]|--(help|version|init|rules|print-config|lsp))$/;

/** A rule's title is `plugin(name)`. The report gives no category, and most rules that are on find faults. */
const kindOf = (title: string): Diagnostic["kind"] =>
  title.endsWith(")") ? kindOfRule(title, !/\((prefer|consistent|sort|max)-/.test(title)) : "syntax";

export const oxlint: Tool = {
  name: "oxlint",
  kind: "lint",
  isCalledBy: (words) => programOf(words) === "oxlint" && !hasOption(words, CHECKS_NOTHING),
  usualCall: async (site) => ((await isSetUp(site, OXLINT_SETTINGS, "oxlint")) ? ["oxlint"] : null),
  invocation(words, site) {
    const kept = withoutOptions(words.slice(1), /^--(fix(-\w+)?|silent)$/, /^(-f|--format)$/);
    return {
      command: commandOf(["oxlint", "--format=github", ...kept], site),
      read: async (run) => readAnnotations(run, kindOf),
    };
  },
};
