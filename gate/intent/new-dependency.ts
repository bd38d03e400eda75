import type { Rule } from "../rule.ts";
import { additionsOf, manifestsWanted } from "./dependencies/additions.ts";
import { spanOfText } from "./spans.ts";

export const newDependency: Rule = {
  id: "intent/new-dependency",
  effect: "escalate",
  summary: "The repository gains a dependency, or takes one from a new source.",
  detail:
    "Reads npm, Python, Go, Cargo, Maven and Gradle manifests, and `.gitmodules`. A git URL, an alias, a replacement or " +
    "an added registry is a new source. A version bump, a move between sections, a workspace sibling, an indirect " +
    "requirement that the patch does not import, a sample project that one of its tests names, and a package that " +
    "another manifest already uses do not count. The manifest of an example or a fixture does not vouch for the product's.",
  settle: "A maintainer checks that it is the package meant and approves, or the task has a line `Allow: <package>`.",
  wants: (submission) => ({ files: manifestsWanted(submission) }),
  check: (submission) =>
    additionsOf(submission).map(({ name, source, change }) => ({
      message: source
        ? `${change.path} now takes \`${name}\` from \`${source}\`.`
        : `${change.path} adds the dependency \`${name}\`.`,
      span: spanOfText(change, source ?? name.replace(/^[\w.-]+:(?=\w)/, "")),
      subjects: [name, change.path],
    })),
};
