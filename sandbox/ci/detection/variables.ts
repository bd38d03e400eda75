import { isAbsolute, join } from "node:path/posix";
import { isSandboxVariable } from "../../../gate/schema/policy.ts";
import { folderOf } from "./choice.ts";
import { type StepCall, type Variables, WORKSPACE } from "./jobs.ts";
import { kindIn, type Needs, SQL_DATABASES } from "./services.ts";

/** They steer CI's machine, its installers, its compilers or its reports, or choose among the tests. */
const NOT_FOR_TESTS = new RegExp(
  `^(${[
    "(GITHUB|RUNNER|ACTIONS|LD|DYLD|GIT|XDG|SSL|UV|PIP|POETRY|PDM|HATCH|TOX|NOX|NPM|YARN|PNPM|COREPACK|TURBO|NX)_.*",
    "(CARGO|RUSTUP|RUSTC|SCCACHE|NEXTEST|INSTA|CGO|MAVEN|GRADLE|JAVA|COVERAGE|CODECOV|COVERALLS|CIBW|PYTEST)_.*",
    "RUST(DOC)?FLAGS|RUST_(BACKTRACE|LOG)|GO(FLAGS|PATH|ROOT|BIN|OS|ARCH|PROXY|WORK|TOOLCHAIN|(MOD)?CACHE|111MODULE)",
    "CC|CXX|TOXENV|VIRTUAL_ENV|PYTHON(HOME|WARNINGS|DEVMODE|OPTIMIZE)|NODE_V8_COVERAGE|BASH_ENV|IFS|SHELL|DISPLAY|TERM",
    ".*_PROXY|.*COLORS?(_FORCE)?|(.*_)?SHARDS?(_.*)?|.*UPDATE_?SNAP.*",
  ].join("|")})$`,
  "i",
);
const MACHINE_PATH = /(^|[:=\s])(~|\/(home|opt|usr|mnt|var|etc|github|__w|root|Users))(\/|$)/;
const SEARCH_PATH = /^(PYTHONPATH|NODE_PATH)$/;
/** Every Node that is still in use takes these. */
const NODE_OPTION = /^--(experimental-vm-modules|max[-_]old[-_]space[-_]size=\d+|no-warnings|expose[-_]gc)$/;
const LONGEST_VALUE = 8000;

/** With it, tests that would use a stand-in, or be skipped, would look for a server that is not there. */
function pointsAtLacking(name: string, value: string, { lacking, services }: Needs): boolean {
  return lacking.some(({ kind, host = kind, ports }) => {
    const text = `${name}=${value}`.toLowerCase();
    const words = text.split(/[^a-z\d]+/);
    const numbers = ports.flatMap((port) => port.match(/\d{4,}/g) ?? []);
    const isOnlyDatabase = SQL_DATABASES.includes(kind) && !services.some((each) => each.name === "postgres");
    if (isOnlyDatabase && words.some((word) => /^(db|database|sql)$/.test(word))) return true;
    return kindIn(text) === kind || [kind, host, ...numbers].some((word) => words.includes(word));
  });
}

/** The names of the variables that lead the tests to a service. */
export function variablesFor({ name, host, port }: Needs["services"][number], env: Variables): string[] {
  const kinds = name === "postgres" ? [name] : ["redis", "valkey"];
  const lacking = kinds.map((kind) => ({ kind, host, env: {}, ports: port ? [String(port)] : [] }));
  return Object.entries(env).flatMap(([key, value]) =>
    pointsAtLacking(key, value, { lacking, services: [] }) ? key : [],
  );
}

function valueFor(name: string, written: string, call: StepCall): string | null {
  const here = join(WORKSPACE, folderOf(call));
  let value = written.replace(/\$PWD\b|\$\{PWD\}|\$\(pwd\)|`pwd`/g, here);
  if (SEARCH_PATH.test(name)) {
    const folders = value.split(":").filter((each) => each && !each.includes(name));
    value = folders.map((each) => (isAbsolute(each) || each.includes("$") ? each : join(here, each))).join(":");
  }
  if (name === "NODE_OPTIONS")
    value = value
      .split(/\s+/)
      .filter((each) => NODE_OPTION.test(each))
      .join(" ");
  if (/[$`\0]/.test(value) || MACHINE_PATH.test(value) || value.length > LONGEST_VALUE) return null;
  return value.replaceAll(WORKSPACE, () => "$ASSAY_TREE");
}

/** The variables that a call gets, less all that would not mean the same in the sandbox. */
export function variablesOf(call: StepCall, needs: Needs): Variables {
  // The runner follows package scripts itself, each with its own variables.
  const scripts = call.through.filter(({ isPackageScript }) => isPackageScript).map(({ script }) => script);
  const kept = Object.entries(call.env).flatMap(([name, written]) => {
    if (!/^[A-Za-z_]\w*$/.test(name) || isSandboxVariable(name) || NOT_FOR_TESTS.test(name)) return [];
    if (call.unexported?.includes(name) || scripts.some((script) => script.includes(`${name}=`))) return [];
    const value = pointsAtLacking(name, written, needs) ? null : valueFor(name, written, call);
    return value === null || (value === "" && written !== "") ? [] : [[name, value]];
  });
  return Object.fromEntries(kept);
}
