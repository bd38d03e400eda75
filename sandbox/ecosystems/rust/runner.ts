import { basename, dirname } from "node:path/posix";
import type { TreeView } from "../../tree-view.ts";
import type { Invocation, Runner } from "../ecosystem.ts";
import { isOperator, stepsOf } from "../shell.ts";
import { CargoDriver } from "./driver.ts";
import { shellFunctions } from "./install.ts";
import { readResults } from "./results.ts";
import { selectionFor, TESTS_ATTRIBUTE } from "./sources.ts";
import { manifestAt, workspaceOf } from "./workspace.ts";

const USUAL_COMMAND = "cargo test --workspace";
/** Assay says itself how much is printed, and whether a failure stops the run. */
const OVERRULED = /^(-q|--quiet|-v+|--verbose|--no-fail-fast)$/;
const WHOLE_WORKSPACE = /^--(workspace|all)$/;
const BUILD_OPTION =
  /(^| )(--(all-features|no-default-features|release|locked|frozen|offline)|(--features|-F)[ =]\S+)(?= |$)/g;

export async function runnerFor(base: TreeView, root: string, command?: string): Promise<Runner | null> {
  const words = wordsAfterCargoTest(command ?? USUAL_COMMAND);
  if (!words || !(await manifestAt(base, root))) return null;
  if (!command && (await workspaceOf(base, root)) !== root) return null;
  const [functions, conventional] = [shellFunctions(), await conventionalPackages(base)];
  const scope = words.some((word) => WHOLE_WORKSPACE.test(word)) ? "--workspace" : "";
  const rest = words.filter((word) => !WHOLE_WORKSPACE.test(word)).join(" ");
  const options = rest.match(BUILD_OPTION)?.join(" ") ?? "";
  const ownChoice = rest.replace(BUILD_OPTION, "").trim();
  const cargo = `cargo_with() { verb=$1; shift; CARGO_NET_OFFLINE=true cargo "$verb" ${options} "$@"; }`;

  const stepsFor = (files: string[] | null, tree: TreeView): string[] => {
    if (ownChoice) return [`test_targets ${scope} ${ownChoice}`];
    if (!files) return [`test_targets ${scope} || { test_what_compiles ${scope} --tests; ${doctests(scope)}; }`];
    const selections = files.map((file) => selectionFor(tree, file, conventional));
    const targets = [...new Set(selections.flatMap((each) => each.targets))];
    const filters = selections.every(({ prefix }) => prefix) ? selections.map(({ prefix }) => prefix) : [];
    // Only `--tests` makes `cargo build` compile the tests inside a library.
    const built = targets.every((target) => target.startsWith("--test=")) ? targets : ["--tests"];
    return [
      `filters='${filters.join(" ")}'`,
      `test_targets ${scope} ${targets.join(" ")} -- $filters || test_what_compiles ${scope} ${built.join(" ")}`,
    ];
  };
  return {
    name: "cargo test",
    usualCommand: command ?? USUAL_COMMAND,
    invocation(asked, tree): Invocation {
      const files = !ownChoice && asked?.every((file) => file.endsWith(".rs")) ? asked : null;
      const script = [functions, cargo, ...stepsFor(files, tree), "exit $status"];
      return { command: script.join("\n"), files, read: (run) => readResults(run, tree, files) };
    },
    driver: (copy) => new CargoDriver(copy, `${functions}\n${cargo}`, `${scope} ${ownChoice}`),
    plantCanary(path, text, name) {
      if (!path.endsWith(".rs") || !TESTS_ATTRIBUTE.test(text)) return null;
      return `${text}\n\n#[test]\nfn ${name}() {\n    assert_eq!("${name}".len(), 0);\n}\n`;
    },
  };
}

const doctests = (scope: string): string => `cargo_with test ${scope} --doc --no-fail-fast 2>&1`;

function wordsAfterCargoTest(command: string): string[] | null {
  const [[program, verb, ...words] = [], ...others] = stepsOf(command);
  if (program !== "cargo" || verb !== "test" || others.length > 0 || words.some(isOperator)) return null;
  return words.filter((word) => !OVERRULED.test(word));
}

async function conventionalPackages(base: TreeView): Promise<Set<string>> {
  const isOwnManifest = (path: string): boolean =>
    basename(path) === "Cargo.toml" && !base.files.has(path.replace(/Cargo\.toml$/, ".cargo-checksum.json"));
  const folders = [...base.files.keys()].filter(isOwnManifest).map(dirname);
  const manifests = await Promise.all(folders.map((folder) => manifestAt(base, folder).catch(() => null)));
  return new Set(
    folders.filter((_, index) => {
      const manifest = manifests[index];
      return manifest?.package?.autotests && manifest.test.length === 0 && !manifest.lib?.path;
    }),
  );
}
