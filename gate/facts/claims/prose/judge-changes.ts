import { posix } from "node:path";
import type { Submission } from "../../../schema/submission.ts";
import { changedCode } from "../../code-lines.ts";
import { listed } from "../../quotes.ts";
import { changedDefinitions } from "../../reach/reach.ts";
import { belongsToTests, roleOf } from "../../roles.ts";
import { type Ruling, ruling } from "../ruling.ts";
import { basePathsCalled, changesCalled, holdersOf, isFileName, isIn, mentions, searchKey } from "./search.ts";

/** A patch that spells a file's name in its code may be about what happens to that file at run time. */
function speaksOf({ changes }: Submission, path: string): boolean {
  const name = posix.basename(path);
  const naming = changes.filter(({ base, head }) => base?.text?.includes(name) || head?.text?.includes(name));
  return naming.flatMap((change) => Object.values(changedCode(change)).flat()).some(({ text }) => text.includes(name));
}

export function judgeChangesFile(submission: Submission, path: string): Ruling {
  if (changesCalled(submission, path).length > 0) return ruling("verified", `The patch changes ${path}.`);
  if (speaksOf(submission, path)) return ruling("open", `The patch mentions ${path}, and does not change it.`);
  if (basePathsCalled(submission, path).length === 0) return ruling("open", `The repository has no ${path}.`);
  const meansTheDocs = path === "README" && submission.changes.some((change) => roleOf(change) === "docs");
  return ruling(meansTheDocs ? "open" : "refuted", `The patch does not change ${path}.`);
}

/** A function changes when anything that it calls does, and its callers and docs may be all that is meant. */
export function judgeChangesCode(submission: Submission, name: string): Ruling {
  const key = searchKey(name);
  const product = submission.changes.filter((change) => !belongsToTests(change));
  const changed = product.find((change) => changedDefinitions(change).some((names) => names.includes(key)));
  if (changed) return ruling("verified", `The patch changes ${name} in ${changed.path}.`);
  const untouched = submission.untouched?.find((each) => each.name === key);
  const code = product.filter((change) => roleOf(change) === "source");
  const speaksOfIt = (["added", "removed"] as const).some((side) => isIn(side, code, name));
  if (!untouched || code.length === 0 || speaksOfIt) return ruling("open", `No line of ${name} itself is changed.`);
  return ruling("refuted", `The patch changes neither ${name}, in ${untouched.path}, nor anything that it uses.`);
}

function judgeAddsFile(submission: Submission, name: string): Ruling {
  const changes = changesCalled(submission, name);
  if (changes.some(({ base, head }) => head && base?.path !== head.path)) return ruling("verified", `${name} is new.`);
  const isKnown = changes.length > 0 || basePathsCalled(submission, name).length > 0 || speaksOf(submission, name);
  return isKnown ? ruling("open", `${name} is no new file.`) : ruling("refuted", `There is no file ${name} at head.`);
}

export function judgeAdds(submission: Submission, name: string, path?: string): Ruling {
  if (path) return judgeInFile(submission, "added", name, path);
  if (isFileName(submission, name)) return judgeAddsFile(submission, name);
  if (isIn("added", submission.changes, name)) return ruling("verified", `The patch adds lines with ${name}.`);
  const holders = holdersOf(submission, name);
  if (!holders) return ruling("open", "The tree was not searched.");
  const isKnown =
    holders.length > 0 ||
    submission.changes.some(({ head }) => head && mentions(`${head.path}\n${head.text}`, name)) ||
    submission.paths.some((each) => each.includes(searchKey(name)));
  if (isKnown) return ruling("open", `${name} is in the tree, but on no line that the patch adds.`);
  return ruling("refuted", `${name} is nowhere in the tree.`);
}

function judgeInFile(submission: Submission, side: "added" | "removed", name: string, path: string): Ruling {
  const changes = changesCalled(submission, path);
  if (changes.length === 0) return judgeChangesFile(submission, path);
  if (isIn(side, changes, name)) return ruling("verified", `${name} is on lines ${side} in ${path}.`);
  const stillThere = changes.some(({ head }) => mentions(head?.text ?? "", name));
  if (side === "removed") return ruling("refuted", `No line removed from ${path} has ${name}.`);
  return stillThere
    ? ruling("open", `${name} was in ${path} already.`)
    : ruling("refuted", `${name} is not in ${path}.`);
}

function judgeRemovesFile(submission: Submission, name: string): Ruling {
  const changes = changesCalled(submission, name);
  if (changes.some(({ base, head }) => base && base.path !== head?.path)) return ruling("verified", `${name} is gone.`);
  const stays = basePathsCalled(submission, name).length > 0 && !speaksOf(submission, name);
  return stays ? ruling("refuted", `${name} is still there.`) : ruling("open", `The patch deletes no file ${name}.`);
}

export function judgeRemoves(submission: Submission, name: string, path?: string): Ruling {
  if (path) return judgeInFile(submission, "removed", name, path);
  if (isFileName(submission, name)) return judgeRemovesFile(submission, name);
  const holders = holdersOf(submission, name);
  if (!holders) return ruling("open", "The tree was not searched.");
  if (isIn("removed", submission.changes, name)) {
    if (holders.length === 0) return ruling("verified", `${name} is gone from the tree.`);
    return ruling("open", `Some lines with ${name} are removed, and it is still in ${listed(holders)}.`);
  }
  // New code that names it may remove it at run time.
  if (holders.length === 0 || isIn("added", submission.changes, name))
    return ruling("open", `No removed line has ${name}.`);
  return ruling("refuted", `No removed line has ${name}, and it is still in ${listed(holders)}.`);
}

export function judgeRenames(submission: Submission, name: string, to: string): Ruling {
  const halves = [judgeAdds(submission, to), judgeRemoves(submission, name)];
  const worst = halves.find(({ outcome }) => outcome === "refuted") ?? halves.find(({ outcome }) => outcome === "open");
  return worst ?? ruling("verified", `${name} is gone, and ${to} is added.`);
}
