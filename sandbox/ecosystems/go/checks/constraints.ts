import { basename } from "node:path/posix";
import type { Source } from "../../../checks/affected.ts";

/** What the go command must be told in order to compile a file. */
export interface Build {
  /** Absent for this machine's. */
  platform?: { system: string; processor: string };
  tags: string[];
}

const PORTS = `darwin/arm64 windows/amd64 linux/amd64 linux/arm64 linux/386 linux/arm linux/riscv64 linux/ppc64le linux/ppc64
  linux/s390x linux/loong64 linux/mips linux/mipsle linux/mips64 linux/mips64le darwin/amd64 windows/arm64 windows/386
  freebsd/amd64 openbsd/amd64 netbsd/amd64 dragonfly/amd64 solaris/amd64 illumos/amd64 aix/ppc64 plan9/amd64 js/wasm
  wasip1/wasm android/arm64 ios/arm64`;
const PLATFORMS = PORTS.split(/\s+/).map((port) => {
  const [system = "", processor = ""] = port.split("/");
  return { system, processor };
});
const HERE = { system: process.platform as string, processor: process.arch === "x64" ? "amd64" : process.arch };
const isSystem = (name = ""): boolean => name === "zos" || PLATFORMS.some(({ system }) => system === name);
const isProcessor = (name = ""): boolean => PLATFORMS.some(({ processor }) => processor === name);

const ALWAYS = /^(gc|go1\.\d+)$/;
/** The toolchain sets these, or they mark a file that is never built with its package. */
const NOT_TO_SET = /^(unix|cgo|gccgo|tinygo|appengine|race|msan|asan|ignore|tools|generate|goexperiment\..*)$/;
const MOST_TAGS = 6;

/** The `//go:build` line, and what the file's name adds to it. */
export function constraintOf({ path, text }: Source): string {
  const line = text.split(/^package\s/m)[0]?.match(/^\uFEFF?\/\/go:build\s+(.*\S)/m)?.[1];
  const [last, before] = basename(path, ".go")
    .replace(/_test$/, "")
    .split("_")
    .slice(1)
    .reverse();
  const named = isProcessor(last) ? [last, isSystem(before) && before] : [isSystem(last) && last];
  return [line && `(${line})`, ...named].filter(Boolean).join(" && ");
}

function holds(constraint: string, isSet: (tag: string) => boolean): boolean {
  const tokens = constraint.match(/[\w.]+|&&|\|\||[!()]/g) ?? [];
  const take = (token: string): boolean => tokens[0] === token && !!tokens.shift();
  const list = (operator: string, part: () => boolean): boolean[] => {
    const first = part();
    return take(operator) ? [first, ...list(operator, part)] : [first];
  };
  const either = (): boolean => list("||", () => list("&&", single).every(Boolean)).some(Boolean);
  function single(): boolean {
    if (take("!")) return !single();
    if (!take("(")) return isSet(tokens.shift() ?? "");
    const inside = either();
    take(")");
    return inside;
  }
  return tokens.length === 0 || either();
}

/** The plainest build that takes the file in; null if there is none. */
export function buildFor(source: Source): Build | null {
  const constraint = constraintOf(source);
  const isOwn = (tag: string) => !(ALWAYS.test(tag) || NOT_TO_SET.test(tag) || isSystem(tag) || isProcessor(tag));
  const own = [...new Set(constraint.match(/[\w.]+/g))].filter(isOwn).slice(0, MOST_TAGS);
  const choices: string[][] = [[]];
  for (const tag of own) choices.push(...choices.map((tags) => [...tags, tag]));
  choices.sort((one, other) => one.length - other.length);
  for (const platform of [HERE, ...PLATFORMS]) {
    const { system, processor } = platform;
    const given = [
      system,
      processor,
      !/^(windows|plan9|js|wasip1)$/.test(system) && "unix",
      platform === HERE && "cgo",
    ];
    const tags = choices.find((set) =>
      holds(constraint, (tag) => ALWAYS.test(tag) || given.includes(tag) || set.includes(tag)),
    );
    if (tags) return platform === HERE ? { tags } : { platform, tags };
  }
  return null;
}
