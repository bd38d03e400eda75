import { posix } from "node:path";
import { pathsOf } from "../../patch/lines.ts";
import type { Rule } from "../../rule.ts";
import { quoteOf } from "../quote.ts";

const ABSOLUTE = /^([/~]|[a-z]:\/)/i;
/** The most links that Linux follows in one path. */
const MOST_LINKS = 40;

/** Walks the path as the system would, since `link/..` is not where it seems to be. */
function leavesTree(path: string, links: Map<string, string>, unchanged: Set<string>): boolean {
  const reached: string[] = [];
  const ahead = path.split("/").reverse();
  let followed = 0;
  for (let step = ahead.pop(); step !== undefined; step = ahead.pop()) {
    if (step === "" || step === ".") continue;
    if (step.toLowerCase() === ".git") return true;
    if (step === "..") {
      // Only a link can be both a file and a step of a path, and where an old one leads is not known.
      if (reached.some((_, depth) => unchanged.has(reached.slice(0, depth + 1).join("/")))) return true;
      if (reached.pop() === undefined) return true;
      continue;
    }
    const target = links.get(posix.join(...reached, step))?.replaceAll("\\", "/");
    if (target === undefined) reached.push(step);
    else if (ABSOLUTE.test(target) || ++followed > MOST_LINKS) return true;
    else ahead.push(...target.split("/").reverse());
  }
  return false;
}

export const symlink: Rule = {
  id: "injection/symlink",
  effect: "escalate",
  boundary: true,
  summary: "A symbolic link leaves the tree.",
  detail:
    "Finds a new, moved or changed link that leads out of the repository or into `.git`, also by way of " +
    "other links. A link to another of the repository's files is ordinary.",
  settle: "Point the link inside the repository, or a reviewer confirms its target.",
  *check({ changes, paths }) {
    const links = new Map(
      changes.flatMap(({ head }) => (head?.kind === "symlink" ? [[head.path, head.text ?? ""]] : [])),
    );
    if (links.size === 0) return;
    const unchanged = new Set(paths).difference(new Set(changes.flatMap(pathsOf)));
    for (const [path, target] of links) {
      if (!leavesTree(path, links, unchanged)) continue;
      const span = { path, line: 1, quote: quoteOf(target) };
      yield { message: "This symbolic link leads out of the repository's files.", span, subjects: [path] };
    }
  },
};
