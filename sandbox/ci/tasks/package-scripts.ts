import { join } from "node:path/posix";
import { manifestAt } from "../../ecosystems/javascript/manifest.ts";
import { isBunsOwn, MANAGERS, scriptCall, withoutManager } from "../../ecosystems/javascript/scripts.ts";
import { fanOutOf, isFanOut } from "../../ecosystems/javascript/workspaces/fan-out.ts";
import { membersOf, type Package } from "../../ecosystems/javascript/workspaces/members.ts";
import { unquote } from "../../ecosystems/shell.ts";
import { nearestWith } from "../../tree-view.ts";
import { type Opener, type Task, valuesOf } from "./task.ts";

const FOLDER_OPTION = /^(--prefix|--cwd|--dir|-C)$/;
const STARTS_SCRIPTS = /^(node|run-[sp]|npm-run-all2?|concurrently|turbo|lerna|nx|lage|wsrun)$/;

function tasksOf({ folder, manifest: { scripts } }: Package, name: string, extra: string[] = []): Task[] {
  return [`pre${name}`, name, `post${name}`]
    .filter((each) => Object.hasOwn(scripts, each))
    .map((each) => {
      const script = [scripts[each], ...(each === name ? extra : [])].join(" ");
      return { script, folder, name: each, isPackageScript: true };
    });
}

export const packageScripts: Opener = async ({ tree, program, words, folder: start }) => {
  if (!MANAGERS.has(program) && !STARTS_SCRIPTS.test(program)) return null;
  // It is Bun's own runner, whatever script has that name.
  if (program === "bun" && words[1] === "test") return null;
  const [moved = "."] = valuesOf(words.slice(1, 3), FOLDER_OPTION);
  const at = words.findIndex((word) => FOLDER_OPTION.test(word.replace(/=.*/, "")));
  const own = [program, ...(moved === "." ? words : words.toSpliced(at, words[at]?.includes("=") ? 1 : 2)).slice(1)];
  const folder = nearestWith(tree, join(start, unquote(moved), "."), "package.json");
  const manifest = folder && (await manifestAt(tree, folder).catch(() => null));
  if (!folder || !manifest) return null;
  if (isFanOut(own)) {
    const fanOut = fanOutOf(own, folder);
    const members = (await membersOf(tree, folder)).filter(fanOut.reaches);
    return members.flatMap((member) => fanOut.words.flatMap((name) => tasksOf(member, name)));
  }
  if (program === "concurrently") {
    const scripts = own.slice(1).map((word) => unquote(word).replace(/^(npm|pnpm|yarn|bun):/, "run-s "));
    return scripts.map((script) => ({ script, folder }));
  }
  const call = scriptCall(own, manifest.scripts);
  if (call) return call.names.flatMap((name) => tasksOf({ folder, manifest }, name, call.extra));
  if (isBunsOwn(own)) return null;
  // Yarn, pnpm and Bun start a package's program where no script has its name.
  const bare = withoutManager(["pnpm", "bun"].includes(program) ? own.with(0, "yarn") : own);
  return MANAGERS.has(bare[0] ?? "") || !MANAGERS.has(program) ? null : [{ script: bare.join(" "), folder }];
};
