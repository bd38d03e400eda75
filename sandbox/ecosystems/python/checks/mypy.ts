import { join } from "node:path/posix";
import type { Diagnostic } from "../../../../gate/schema/checks.ts";
import type { CheckSite, Tool } from "../../../checks/checker.ts";
import type { RunOutput } from "../../ecosystem.ts";
import { quote } from "../../shell.ts";
import { filesIn } from "../layout.ts";
import { isManifest, manifestAt } from "../manifest.ts";
import {
  argumentsOf,
  brings,
  explained,
  hasSettings,
  inEnvironment,
  type Kinds,
  kindOf,
  notInstalled,
  STUBS,
  without,
} from "./tool.ts";

const FILES = ["mypy.ini", ".mypy.ini"];
/** Its JSON is recent, and leaves out the errors that stop it. Every version prints these lines. */
const REPORTING = ["--no-pretty", "--show-error-codes", "--no-color-output", "--hide-error-context"];
const ERROR = /^(.+?):(?:(\d+):)?(?:\d+:)* error: (.*?)(?: {2}\[([\w-]+)\])?$/gm;
const KINDS: Kinds = [
  ["syntax", /^syntax$/],
  ["unresolved", /^(name-defined|attr-defined|used-before-def)$/],
  [
    "style",
    /^(import-untyped|no-untyped-|no-any-|untyped-|unused-ignore|ignore-without-code|redundant-|type-arg|var-annotated|explicit-)/,
  ],
];

export const mypy: Tool = {
  name: "mypy",
  kind: "types",
  isCalledBy: (words) => argumentsOf("mypy", words) !== null,
  usualCall: async (site) => ((await hasSettings(site, "mypy", FILES)) ? ["mypy", ...(await targetsOf(site))] : null),
  invocation(words, { changed }) {
    const own = without(argumentsOf("mypy", words) ?? [], ["--install-types", "--non-interactive"], ["--output", "-O"]);
    // Assay brings the stubs that the base declares.
    const mayLackStubs =
      words.includes("--install-types") || changed.some((path) => isManifest(path) || /\.ya?ml$/.test(path));
    const ignores = notInstalled(mayLackStubs ? /^import(-|$)/ : /^import(-not-found)?$/);
    return { command: inEnvironment("mypy", [...own, ...REPORTING, "--cache-dir=/dev/null"]), read, ignores };
  },
  toolchains: brings("mypy", STUBS),
};

/** Nothing where the settings name the files. Otherwise the packages, since a whole folder often holds two modules of one name. */
async function targetsOf({ base, root }: CheckSite): Promise<string[]> {
  const { text } = await manifestAt(base, root);
  const own = await Promise.all(FILES.map((name) => base.read(join(root, name))));
  const settings = [...own, text("pyproject.toml"), text("setup.cfg")].join("\n");
  const section = settings.split(/^\[/m).find((each) => /^(tool\.)?mypy\]/.test(each)) ?? "";
  if (/^(files|packages|modules)\s*=/m.test(section)) return [];
  const packages = filesIn(base, root).flatMap(
    (path) => path.match(/^(src\/)?(?!tests?\/)\w+(?=\/__init__\.py$)/)?.[0] ?? [],
  );
  return packages.length > 0 ? packages.map(quote) : ["."];
}

async function read(run: RunOutput): Promise<Diagnostic[]> {
  const diagnostics = [...run.output.matchAll(ERROR)].map(([, path = "", line, message = "", code]): Diagnostic => {
    const place = { path: run.pathOf(path), ...(Number(line) > 0 && { line: Number(line) }) };
    const kind = kindOf(KINDS, code ?? "", "type");
    return { ...place, code, message: message.replace(/\b(on|at) line \d+/, "$1 another line"), kind };
  });
  const isStopped = run.exitCode !== 0 && run.exitCode !== 1;
  if (isStopped && !diagnostics.some(({ kind }) => kind === "syntax"))
    throw new Error("mypy stopped before it checked.");
  return explained("mypy", run, diagnostics);
}
