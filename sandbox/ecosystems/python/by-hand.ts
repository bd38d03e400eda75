import { join, relative } from "node:path/posix";
import { commandsOf } from "../../../gate/syntax/shell.ts";
import { type Call, callsOf } from "../../ci/calls.ts";
import { valuesOf } from "../../ci/tasks/task.ts";
import { type CiJob, type CiStep, jobsOf, runsForPatches } from "../../ci/workflows.ts";
import { isInside, type TreeView } from "../../tree-view.ts";
import { unquote } from "../shell.ts";
import type { Manifest } from "./manifest.ts";
import type { Need } from "./needs.ts";

/** What the project installs before its tests in CI, tox or nox, whether or not a manifest names it for them. */
export interface ByHand {
  /** For the installer, with paths from the project's folder. */
  args: string[];
  /** The requirements files among them, from the repository's root. */
  files: string[];
  /** Extras and groups of the manifest in a folder. "*" is all of that kind. */
  lists: List[];
}

type List = { kind: "extra" | "group"; folder: string; name: string };
type Item =
  List | { kind: "package"; name: string; text: string } | { kind: "requirement" | "constraint"; name: string };
interface Command {
  words: string[];
  folder: string;
}

/** One way in which the tests are run, with the commands that may install something for it. */
interface TestRun {
  test: Call;
  commands: Command[];
}

const RUNNER =
  /^(coverage run .*|python\S* .*)?\b(py\.?test|unittest|(manage\.py|django(-admin)?) test|runtests\.py)( |$)/;
/** Such tasks are known only by name. `hatch run` and `pdm run` leave just that. */
const TEST_TASK = /^((poe|task|inv|invoke|pdm) (tests?|ci|cov(er(age)?)?)\b|(tests?|cov)$)/;
/** They install, start or report on tests, and no test imports them. */
const ONLY_FOR_CI =
  /^(pip|pipx|wheel|uv|poetry.*|pipenv|pdm|hatch|tox.*|nox.*|twine|coveralls|codecov|pytest-github.*)$/;
/** Such a job installs other versions than the project's usual ones, or runs other tests. */
const SPECIAL_JOB =
  /(^|[^a-z])(min|lowest|oldest|pre-?release|nightly|(up|down)stream|integration|e2e|docs?([^a-z]|$)|bench)/i;
/** A name may mean another package there, or is not meant to be installed among the rest. */
const UNUSUAL_INSTALL = /^(-[if]$|--(extra-)?index|--default-index|--find-links|--no-deps|--no-index|--target|-t$)/;
const TAKES_VALUE =
  /^(-[rcpC]|--(requirements?|constraints?|group|extra|python|(no|only)-binary|upgrade-strategy|resolution|config-settings|progress-bar|timeout|retries|cache-dir))$/;
const PACKAGE = /^([a-z\d][\w.-]*)(\[[\w, .-]*\])?\s*([<>=!~]=?[^$@]*|;[^$@]*)?$/i;

export async function installedByHand(tree: TreeView, root: string, manifests: Manifest[]): Promise<ByHand> {
  const runs = await testRunsOf(tree, root);
  const items = commonTo(runs.map(({ commands }) => commands.flatMap((command) => itemsIn(tree, command))));
  const own = manifests.map(({ pyproject }) => normal(pyproject.project?.name ?? pyproject.tool?.poetry?.name ?? ""));
  const isMember = (folder: string): boolean => manifests.some((manifest) => manifest.folder === folder);
  const lists = items.filter((item) => "folder" in item);
  const neighbours = Map.groupBy(
    lists.filter(({ kind, folder }) => kind === "extra" && !isMember(folder) && !isInside(folder, root)),
    ({ folder }) => folder,
  );
  const files = items.filter(({ kind }) => kind === "requirement" || kind === "constraint");
  const args = [
    ...items.flatMap((item) => (item.kind === "package" && !own.includes(item.name) ? item.text : [])),
    ...files.map(({ kind, name }) => `--${kind}=${relative(root, name)}`),
    ...[...neighbours].map(([folder, extras]) => {
      const names = extras.map(({ name }) => name).filter((name) => /^\w/.test(name));
      return `--editable=./${relative(root, folder)}${names.length > 0 ? `[${names.join(",")}]` : ""}`;
    }),
  ];
  return {
    args,
    files: files.map(({ name }) => name),
    lists: lists.filter(({ folder, name }) => name && isMember(folder)),
  };
}

/** Those of a folder's `needs` that are asked for. */
export function askedOf({ lists }: ByHand, folder: string, needs: Need[]): Need[] {
  return lists.flatMap(({ kind, name, ...list }) => {
    if (list.folder !== folder) return [];
    // Only running setup.py would tell its extras.
    if (kind === "extra" && name !== "*") return [{ name, extra: name, args: [] }];
    const ofKind = needs.filter((need) => (kind === "extra" ? need.extra : need.isGroup));
    return ofKind.filter((need) => (name === "*" ? !/^doc/.test(need.name) : normal(need.name) === normal(name)));
  });
}

const normal = (name: string): string => name.toLowerCase().replace(/[-_.]+/g, "-");

/** What every row of a matrix gets. A package whose version varies is left to the resolver. */
function commonTo([first = [], ...others]: Item[][]): Item[] {
  const inAll = (matches: (item: Item) => boolean): boolean => others.every((items) => items.some(matches));
  return first.flatMap((item) => {
    if (inAll((other) => JSON.stringify(other) === JSON.stringify(item))) return [item];
    const varies = item.kind === "package" && inAll(({ kind, name }) => kind === "package" && name === item.name);
    return varies ? [{ ...item, text: item.name }] : [];
  });
}

function runsTests({ words, folder }: Call, root: string): boolean {
  const namesRoot = isInside(folder, root) && words.some((word) => word.includes(relative(folder, root)));
  return (isInside(root, folder) || namesRoot) && [RUNNER, TEST_TASK].some((kind) => kind.test(words.join(" ")));
}

export async function testRunsOf(tree: TreeView, root: string): Promise<TestRun[]> {
  return (await runsInCi(tree, root)) ?? runsOfSessions(tree, root);
}

/** Those of the first job that has any. */
async function runsInCi(tree: TreeView, root: string): Promise<TestRun[] | null> {
  const onLinux = (await jobsOf(tree)).filter(({ runsOn }) => !runsOn.some((label) => /windows|macos/i.test(label)));
  const usual = onLinux.filter(({ workflow, id }) => !SPECIAL_JOB.test(`${workflow} ${id}`));
  for (const rows of Map.groupBy(usual, ({ workflow, id }) => `${workflow} ${id}`).values()) {
    const runs = (await Promise.all(rows.map((row) => callsIn(tree, row)))).flatMap((calls) => runsAmong(calls, root));
    if (runs.length > 0) return runs;
  }
  return null;
}

async function runsOfSessions(tree: TreeView, root: string): Promise<TestRun[]> {
  return runsAmong(await callsOf(tree, { script: "tox\nnox -s test tests unit", folder: root }), root);
}

const isForSomeRows = ({ conditions }: CiStep): boolean =>
  conditions.some((each) => /\b(matrix|runner)\./.test(each) && !/== *'(linux|ubuntu)/i.test(each));

async function callsIn(tree: TreeView, { steps }: CiJob): Promise<Call[]> {
  const calls = steps.filter(runsForPatches).map(async (step) => {
    const all = await callsOf(tree, { script: step.run ?? "", folder: step.folder, stopsAtError: true }, step.env);
    return isForSomeRows(step) ? all.filter(({ words }) => !words.includes("install")) : all;
  });
  return (await Promise.all(calls)).flat();
}

const runsAmong = (calls: Call[], root: string): TestRun[] =>
  calls.flatMap((test, at) => (runsTests(test, root) ? { test, commands: commandsFor(test, calls.slice(0, at)) } : []));

function commandsFor(test: Call, earlier: Call[]): Command[] {
  // A session has an environment of its own.
  const session = test.through.findLast(({ installs }) => installs);
  if (session?.installs)
    return session.installs.map((args) => ({ words: ["pip", "install", ...args], folder: session.folder }));
  // `uv run` installs too, and a call no longer shows its launcher.
  const written = test.through.flatMap(({ script }) =>
    commandsOf(script).map(({ words }) => words.map(({ text }) => text)),
  );
  const launchers = written.filter(([program, verb]) => program === "uv" && verb === "run");
  return [...earlier, ...launchers.map((words) => ({ words, folder: test.folder }))];
}

function itemsIn(tree: TreeView, { words, folder }: Command): Item[] {
  const args = words.map(unquote).flatMap((word) => /^(-[rce])([^=]+)$/.exec(word)?.slice(1) ?? word);
  const line = args.join(" ");
  if (args.some((arg) => UNUSUAL_INSTALL.test(arg))) return [];
  const named = (kind: List["kind"], option: RegExp, all: string): Item[] =>
    [...valuesOf(args, option).flatMap((names) => names.split(/[\s,]+/)), ...(args.includes(all) ? ["*"] : [])]
      .filter((name) => /^([\w.-]+|\*)$/.test(name))
      .map((name) => ({ kind, folder, name }));
  const lists = (groups: RegExp): Item[] => [
    ...named("extra", /^(-E|--extras?)$/, "--all-extras"),
    ...named("group", groups, "--all-groups"),
  ];
  const files = (kind: "requirement" | "constraint", option: RegExp): Item[] =>
    valuesOf(args, option)
      .map((path) => ({ kind, name: join(folder, path) }))
      .filter(({ name }) => tree.files.has(name) && !name.endsWith(".toml"));
  if (/^(poetry|pdm) (install|sync)\b/.test(line)) return lists(/^(--with|--only|-d?G|--group)$/);
  if (/^uv (sync|run)\b/.test(line)) {
    const added = valuesOf(args, /^--with$/).flatMap((text) => installable(tree, text, folder));
    return [...lists(/^--(only-)?group$/), ...added, ...files("requirement", /^--with-requirements$/)];
  }
  if (!/^(uv )?pip[\d.]* (-\S+ )*install\b/.test(line)) return [];
  const rest = args.slice(args.indexOf("install") + 1);
  const plain = rest.filter((arg, at) => !arg.startsWith("-") && !TAKES_VALUE.test(rest[at - 1] ?? ""));
  return [
    ...plain.flatMap((text) => installable(tree, text, folder)),
    ...files("requirement", /^(-r|--requirements?)$/),
    ...files("constraint", /^(-c|--constraints?)$/),
    ...lists(/^--group$/),
  ];
}

/** A package from the index, or a folder of the tree with its extras. An address, a built file or an unknown is neither. */
function installable(tree: TreeView, text: string, from: string): Item[] {
  const [, path, extras = ""] = /^(\.[^[]*|[^[:]*\/[^[]*)(?:\[(.*)\])?$/.exec(text) ?? [];
  if (path) {
    const folder = join(from, path, ".").replace(/\/$/, "");
    if (!["pyproject.toml", "setup.py"].some((name) => tree.files.has(join(folder, name)))) return [];
    const names = extras.split(",").map((name) => name.trim());
    return names.filter((name) => /^[\w.-]*$/.test(name)).map((name) => ({ kind: "extra", folder, name }));
  }
  const name = normal(PACKAGE.exec(text)?.[1] ?? "");
  return name && !/^\d+$|-(whl|gz|zip)$/.test(name) && !ONLY_FOR_CI.test(name) ? [{ kind: "package", name, text }] : [];
}
