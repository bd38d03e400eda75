import { join } from "node:path/posix";
import type { TreeView } from "../../sandbox/tree-view.ts";
import type { Cure, Failure } from "./cures.ts";

const SCRIPTS = ["test.sh", "run-tests.sh", "run_tests.sh", "runtests.sh"].flatMap((name) =>
  ["", "scripts/", "test/", "tests/"].map((folder) => folder + name),
);
const TASKS = [
  { file: "package.json", target: /"test"\s*:\s*"(?!echo )/, command: "npm test" },
  { file: "Makefile", target: /^test\s*:/m, command: "make test" },
  { file: "Makefile", target: /^check\s*:/m, command: "make check" },
  { file: "justfile", target: /^test\b.*:/m, command: "just test" },
  { file: "script/test", target: /^#!/, command: "script/test" },
  ...SCRIPTS.map((file) => ({ file, target: /./, command: `bash ${file}` })),
];
const REPORT = "assay-report.xml";
/** Runners that Assay does not know, and that can be told to write JUnit. */
const REPORTING = [
  { sign: /^deno\.jsonc?$/, command: `deno test --allow-all --junit-path=${REPORT}` },
  { sign: /^phpunit\.xml(\.dist)?$/, command: `phpunit --log-junit ${REPORT}` },
  { sign: /^tests?\/.*\.bats$/, command: `bats --recursive --formatter junit test*/ > ${REPORT}` },
  {
    sign: /^CMakeLists\.txt$/,
    command: `cmake -B build && cmake --build build && ctest --test-dir build --output-junit "$PWD/${REPORT}"`,
  },
];
/** The scripts that a command calls may name its report. */
const MOST_NAMES = 200;
const USUAL_REPORTS = "{,!(node_modules)/**/}{*junit*.xml,TEST-*.xml,*results*.xml,*report*.xml,*.tap}";

/** The commands by which a person would run a folder's tests. `text` is where each is written down. */
export async function commandsIn(tree: TreeView, root: string): Promise<{ command: string; text?: string }[]> {
  const texts = await Promise.all(TASKS.map(({ file }) => tree.read(join(root, file))));
  const tasks = TASKS.flatMap(({ target, command }, at) => {
    const text = texts[at];
    return text && target.test(text) ? { command, text } : [];
  });
  const start = root === "." ? "" : `${root}/`;
  const names = [...tree.files.keys()].flatMap((path) => (path.startsWith(start) ? path.slice(start.length) : []));
  return [...tasks, ...REPORTING.filter(({ sign }) => names.some((name) => sign.test(name)))];
}

/** For tests that no known runner reads: each command with TAP on its output, or with a report that it may write. */
export async function commandCures({ tree, root, said, tests }: Failure): Promise<Cure[]> {
  const commands = tests.command ? [{ command: tests.command, text: tests.command }] : await commandsIn(tree, root);
  const cures = commands.map(async ({ command, text }) => {
    const called = (text?.match(/[\w./-]+\.\w+/g) ?? []).slice(0, MOST_NAMES);
    const scripts = await Promise.all(called.map((path) => tree.read(join(root, path))));
    const named = ([text, said, ...scripts].join("\n").match(/(?<![\w./$*-])\w[\w./-]*\.(xml|tap)\b/g) ?? []).filter(
      (path) => !tree.files.has(join(root, path)),
    );
    const reports = text === undefined ? [REPORT] : [...new Set(named)].slice(0, 1).concat("", USUAL_REPORTS);
    return reports.map((report) => ({
      what: `\`${command}\`, ${report ? `with its report in ${report}` : "which prints TAP"}`,
      tests: { ...tests, command, ...(report && { report }) },
    }));
  });
  return (await Promise.all(cures)).flat();
}
