import { readFile } from "node:fs/promises";
import { dirname, join } from "node:path/posix";
import type { TestResult } from "../../../gate/schema/evidence.ts";
import { OWN_ROOT } from "../../own-files.ts";
import { declarationsIn, parseGoEvents, runningIn } from "../../reports/go-events.ts";
import { nearestWith, type TreeView } from "../../tree-view.ts";
import type { Invocation, Runner, RunOutput } from "../ecosystem.ts";
import { isOperator, quote, stepsOf } from "../shell.ts";
import { GoDriver } from "./driver.ts";
import { enter } from "./install.ts";
import { isModule, isWorkspaceMember, type Module, modulesOf } from "./modules.ts";
import { VET } from "./standard-library.ts";

const FUNCTIONS = join(OWN_ROOT, "sandbox/ecosystems/go/functions.sh");
const PACKAGE_PATTERN = /^["']?\.\.?(\/|["']?$)|\/\.\.\.["']?$/;
const CHOOSES_TESTS = /^--?(run|skip|failfast|args)\b/;
const IMPORTS_TESTING = /(?:^|import|[(;])[ \t]*(?:([\w.]+)[ \t]+)?"testing"/m;

/** The words after `go test`. */
interface Call {
  options: string[];
  packages: string[];
}

export async function runnerFor(base: TreeView, root: string, command?: string): Promise<Runner | null> {
  const call = callIn(command ?? "go test ./...");
  if (!call || (!command && (await isWorkspaceMember(base, root)))) return null;
  const modules = command ? await moduleAround(base, root) : await modulesOf(base, root);
  if (modules.length === 0) return null;
  const functions = await readFile(FUNCTIONS, "utf8");
  return {
    name: "go test",
    usualCommand: command ?? (isModule(base, root) ? "go test ./..." : "go test work"),
    invocation(files, tree): Invocation {
      const present = modules.filter(({ folder }) => command || isModule(tree, folder));
      const limited = files && takesSubsets(call) ? subset(files, present, tree) : null;
      const steps = limited ?? present.flatMap((module) => whole(module, call, !command));
      const script = [functions, ...definitions(call), ...steps, "exit $status"];
      return { command: script.join("\n"), files: limited && files, read };
    },
    part(files, tree): Invocation {
      const present = modules.filter(({ folder }) => command || isModule(tree, folder));
      const folders = [...new Set(files.map(dirname))].map((folder) => `"$ASSAY_TREE"/${quote(folder)}`);
      const reached = { ...call, packages: ["$(packages_reached)"] };
      const steps = present.flatMap((module) => whole(module, reached, !command));
      const script = [functions, ...definitions(call), `printf '%s\\n' ${folders.join(" ")} >"$ASSAY_OUT/reached"`];
      return {
        command: [...script, ...steps, "exit $status"].join("\n"),
        files: takesSubsets(call) ? files : null,
        read,
      };
    },
    runningTest: async (reports) => runningIn((await reports("out", "round")).join("")),
    driver: (copy) => new GoDriver(copy, { ...call, modules, prelude: [functions, ...definitions(call)].join("\n") }),
    plantCanary,
  };
}

function callIn(command: string): Call | null {
  const [[program, verb, ...words] = [], ...others] = stepsOf(command);
  if (program !== "go" || verb !== "test" || others.length > 0 || words.some(isOperator)) return null;
  const packages = words.filter((word) => !word.startsWith("-") && PACKAGE_PATTERN.test(word));
  return { options: words.filter((word) => !packages.includes(word)), packages };
}

/** A policy's command runs where it says, under whatever go.work is there. */
async function moduleAround(base: TreeView, root: string): Promise<Module[]> {
  const isInGo = nearestWith(base, root, "go.mod") ?? nearestWith(base, root, "go.work");
  return isInGo === null ? [] : [{ folder: root, inWorkspace: true }];
}

const choosesTests = ({ options }: Call): boolean => options.some((word) => CHOOSES_TESTS.test(word));
const takesSubsets = (call: Call): boolean => !choosesTests(call) && call.packages.join() === "./...";

function definitions(call: Call): string[] {
  const options = call.options.join(" ");
  const tags = options.match(/(?:^| )--?tags[ =](?:"[^"]*"|'[^']*'|\S+)/)?.[0] ?? "";
  return [
    `go_test() { go test -json -count=1 -vet=off "$@" ${options}; }`,
    `go_list() { go list ${tags} "$@"; }`,
    `resumes=${choosesTests(call) ? "no" : "yes"}`,
  ];
}

/** Vet runs apart from the tests, so that an old complaint cannot hide a package's results. */
function whole(module: Module, { packages }: Call, vets: boolean): string[] {
  return [enter(module), `test_packages ${packages.join(" ")}`, ...(vets ? [`${VET} ./... || status=$?`] : [])];
}

function subset(files: string[], modules: Module[], tree: TreeView): string[] | null {
  const steps: string[] = [];
  for (const [folder, inFolder] of Map.groupBy(files, dirname)) {
    const module = modules.find((each) => each.folder === (nearestWith(tree, folder, "go.mod") ?? "."));
    if (!module || !inFolder.every((file) => file.endsWith("_test.go"))) return null;
    const paths = inFolder.map((file) => `"$ASSAY_TREE"/${quote(file)}`);
    steps.push(`${enter({ ...module, folder })} && test_files ${paths.join(" ")}`);
  }
  return steps;
}

async function read(run: RunOutput): Promise<TestResult[]> {
  const [[events = ""], [declared = ""]] = await Promise.all([
    run.reports("out", "events"),
    run.reports("out", "declared"),
  ]);
  if (events === "" && run.exitCode !== 0) throw new Error("go test wrote no report.");
  return parseGoEvents(events, declarationsIn(declared, run.pathOf), run.output);
}

function plantCanary(path: string, text: string, name: string): string | null {
  const imported = path.endsWith("_test.go") ? text.match(IMPORTS_TESTING) : null;
  if (!imported) return null;
  const [, alias = "testing"] = imported;
  const type = alias === "." ? "T" : `${alias === "import" ? "testing" : alias}.T`;
  return `${text}\n\nfunc Test_${name}(t *${type}) { t.Fatal("${name}") }\n`;
}
