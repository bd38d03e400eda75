import { dirname, join, relative } from "node:path/posix";
import type { Diagnostic } from "../../../../gate/schema/checks.ts";
import { affectedSources, type Source } from "../../../checks/affected.ts";
import type { Checker, CheckInvocation, FloorSite } from "../../../checks/checker.ts";
import { isInside, nearestWith, type TreeView } from "../../../tree-view.ts";
import { quote } from "../../shell.ts";
import { type Manifest, manifestAt, workspaceOf } from "../workspace.ts";
import { LIST_LINTS, readMessages } from "./messages.ts";
import { attributesAbove, isOrphan } from "./modules.ts";
import { prelude } from "./tools.ts";

const DECLARATION =
  /\bfn (\w+)[^{;]*|^\s*(?:pub\S* )?(?:(?:struct|enum|trait) (\w+)(?:.*;|[\s\S]*?^\s*\})|(?:const|static|type) (\w+)[^=;]*)/gm;
const FEATURE = /(\bnot\s*\(\s*)?\bfeature\s*=\s*"([^"]+)"/g;
const TESTS_EVERYTHING = /^cargo test --(workspace|all)$/;
const ORPHAN = "No `mod` names this new file, so it is never compiled.";

/** One `cargo check` of one package. */
interface Target {
  folder: string;
  features: string[];
  withDefaults: boolean;
}

function defaultsOf({ features }: Manifest): Set<string> {
  const on = new Set(["default"]);
  for (const name of on) for (const implied of features[name] ?? []) on.add(implied);
  return on;
}

/** The features without which Cargo passes over the target that this file starts. */
function requiredBy({ bin, example, test, bench }: Manifest, path: string): string[] {
  const folders = { "src/bin": bin, examples: example, tests: test, benches: bench };
  return Object.entries(folders).flatMap(([folder, targets]) =>
    targets
      .filter((each) =>
        each.path ? join(each.path) === path : path.replace(/(\/main)?\.rs$/, "") === `${folder}/${each.name}`,
      )
      .flatMap((each) => each["required-features"]),
  );
}

/** Cargo builds a program without `cfg(test)` only for tests in tests/, and never builds a benchmark for any. */
function isBeyondTests({ head }: FloorSite, folder: string, path: string): boolean {
  const has = (start: string): boolean => head.files.keys().some((each) => each.startsWith(join(folder, start)));
  const isInProgram = /^src\/(main\.rs|bin\/)/.test(path) || (path.startsWith("src/") && !has("src/lib.rs"));
  return path.startsWith("benches/") || (isInProgram && !has("tests/"));
}

async function targetsOf(site: FloorSite, folder: string, sources: Source[]): Promise<Target[]> {
  const manifest = await manifestAt(site.head, folder).catch(() => null);
  if (!manifest?.package) return [];
  const defaults = defaultsOf(manifest);
  const attributes = await Promise.all(sources.map(({ path }) => attributesAbove(site.head, folder, path)));
  const conditions = [...sources.map(({ text }) => text), ...attributes.flat()].flatMap((text) => [
    ...text.matchAll(FEATURE),
  ]);
  const paths = sources.map(({ path }) => relative(folder, path));
  const named = [
    ...conditions.flatMap(([, not, name = ""]) => (not ? [] : name)),
    ...paths.flatMap((path) => requiredBy(manifest, path)),
  ];
  const features = [...new Set(named)].filter((name) => !defaults.has(name)).sort();
  const isNeeded =
    features.length > 0 ||
    site.hasNewSuppressions ||
    !TESTS_EVERYTHING.test(site.testCommand) ||
    paths.some((path) => isBeyondTests(site, folder, path));
  const needsBare = conditions.some(([, not, name = ""]) => not && defaults.has(name));
  return [
    ...(isNeeded ? [{ folder, features, withDefaults: true }] : []),
    ...(needsBare ? [{ folder, features: [], withDefaults: false }] : []),
  ];
}

/** Cargo refuses a feature that this tree's manifest lacks. An optional dependency is a feature too. */
async function stepOn(tree: TreeView, { folder, features, withDefaults }: Target): Promise<string[]> {
  const [path, manifest] = [join(folder, "Cargo.toml"), await manifestAt(tree, folder)];
  if (!manifest) return [];
  const isOptional = (name: string): boolean =>
    !!manifest.dependencies[name]?.optional && !Object.values(manifest.features).flat().includes(`dep:${name}`);
  const known = features.filter((name) => name in manifest.features || isOptional(name));
  const choice = withDefaults ? `--all-targets --features=${quote(known.join())}` : "--no-default-features";
  const cargo = `cargo check --manifest-path "$ASSAY_TREE"/${quote(path)} --message-format=json --keep-going ${choice}`;
  return [`${cargo} >>"$ASSAY_OUT/messages" || status=$?`];
}

async function invocationOn(tree: TreeView, targets: Target[], orphans: string[]): Promise<CheckInvocation> {
  const steps = (await Promise.all(targets.map((target) => stepOn(tree, target)))).flat();
  const unnamed = orphans
    .filter((path) => tree.files.has(path))
    .map((path): Diagnostic => ({ path, line: 1, message: ORPHAN, kind: "unresolved" }));
  return {
    command: steps.length > 0 ? [prelude(), LIST_LINTS, ...steps, "exit $status"].join("\n") : "true",
    read: async (run) => [...unnamed, ...(await readMessages(run, tree, false))],
  };
}

/** Checks what the patch may have broken and the tests do not build: benchmarks, programs, and features that are off. */
export async function floorOf(site: FloorSite): Promise<Checker[]> {
  const { base, head, root } = site;
  const sources = await affectedSources(site, (path) => path.endsWith(".rs") && isInside(root, path), DECLARATION);
  const [targets, orphans]: [Target[], string[]] = [[], []];
  for (const [folder, own] of Map.groupBy(sources, ({ path }) => nearestWith(head, dirname(path), "Cargo.toml"))) {
    const isMember =
      folder !== null && (folder === root || (await workspaceOf(head, folder).catch(() => null)) === root);
    if (!isMember) continue;
    targets.push(...(await targetsOf(site, folder, own)));
    for (const { path } of own) if (!base.files.has(path) && (await isOrphan(head, folder, path))) orphans.push(path);
  }
  if (targets.length + orphans.length === 0) return [];
  const features = [...new Set(targets.flatMap((target) => target.features))];
  const command = `cargo check --all-targets${features.length > 0 ? ` --features ${features}` : ""}`;
  return [
    {
      name: "rustc",
      kind: "types",
      origin: "assay",
      command,
      invocation: (tree) => invocationOn(tree, targets, orphans),
    },
  ];
}
