import { join } from "node:path/posix";
import type { CheckKind, Diagnostic } from "../../../../gate/schema/checks.ts";
import type { CheckSite, Tool } from "../../../checks/checker.ts";
import { quote } from "../../shell.ts";
import { shellFunctions } from "../install.ts";
import { LIST_LINTS, readMessages } from "./messages.ts";

const DENY_WARNINGS = /(^| )(-D ?|--deny[ =])warnings(?= |$)/g;
/** An optimised build finds no other errors, and would compile every dependency again. */
const OVERRULED =
  /(^| )(-q|--quiet|-v+|--verbose|-r|--release|--keep-going|--fix|--allow-\w+|--(message-format|color|profile)[ =]\S+)(?= |$)/g;

/** A denied warning stops the build, and would hide the crates after it. Other flags would only spoil the cache. */
const TAKE_FLAGS = `case $RUSTFLAGS in *-D*warnings* | *deny?warnings*) : >"$ASSAY_OUT/denies" ;; esac
RUSTFLAGS=$(echo "$RUSTFLAGS" | sed -E 's/(-D ?|--deny[ =])warnings//g')
case $RUSTFLAGS in *--cfg* | *-[ADW]*) ;; *) unset RUSTFLAGS ;; esac`;

function callIn([program, ...rest]: string[]) {
  const channel = rest[0]?.startsWith("+") ? rest.shift()?.slice(1) : undefined;
  const [verb, ...options] = program === "cargo" ? rest : [];
  return { verb, options: options.join(" "), channel };
}

export const prelude = (channel = ""): string =>
  `${shellFunctions()}\nchoose_toolchain ${channel && quote(channel)}\nexport CARGO_NET_OFFLINE=true`;

function compiling(verb: string, kind: CheckKind): Tool {
  return {
    name: verb === "clippy" ? verb : `cargo-${verb}`,
    kind,
    isCalledBy(words) {
      const { verb: own, options } = callIn(words);
      // Another machine's target, or a matrix of them, is not this machine's to build.
      return own === verb && !/(^| )(--target[ =]|--version|-V|-Z)|\$/.test(options);
    },
    invocation(words, { base }) {
      const call = callIn(words);
      const options = call.options.replace(OVERRULED, "").replace(DENY_WARNINGS, "");
      const cargo = `cargo ${verb === "build" ? "check" : verb} --message-format=json --keep-going ${options}`;
      return {
        command: [prelude(call.channel), TAKE_FLAGS, LIST_LINTS, `${cargo} >"$ASSAY_OUT/messages"`].join("\n"),
        async read(run) {
          const denies = !!call.options.match(DENY_WARNINGS) || (await run.reports("out", "denies")).length > 0;
          return readMessages(run, base, denies);
        },
      };
    },
  };
}

const hasSettings = ({ base, root }: CheckSite, name: string): boolean =>
  base.files.has(join(root, name)) || base.files.has(join(root, `.${name}`));

const clippy: Tool = {
  ...compiling("clippy", "lint"),
  async usualCall(site) {
    const manifest = (await site.base.read(join(site.root, "Cargo.toml"))) ?? "";
    const isSetUp = hasSettings(site, "clippy.toml") || /^\[(workspace\.)?lints\.clippy\]/m.test(manifest);
    return manifest && isSetUp ? ["cargo", "clippy", "--workspace"] : null;
  },
};

const rustfmt: Tool = {
  name: "rustfmt",
  kind: "format",
  isCalledBy: (words) => callIn(words).verb === "fmt" && words.includes("--check"),
  invocation(words) {
    const { channel, options } = callIn(words);
    const [own, handed = ""] = ` ${options.replace(OVERRULED, "")} `.replaceAll(" --check ", " ").split(" -- ");
    return {
      command: `${prelude(channel)}\ncargo fmt ${own} -- --check --files-with-diff ${handed}`,
      async read({ stdout, output, exitCode, pathOf }) {
        const errors = [...output.matchAll(/^error(?:\[\w+\])?: (.*)\n *--> (.*):(\d+):\d+$/gm)].map(
          ([, message = "", path = "", line]): Diagnostic => ({
            path: pathOf(path),
            line: Number(line),
            message,
            kind: "syntax",
          }),
        );
        const unformatted = [...new Set(stdout.match(/^.+\.rs$/gm))].map(
          (path): Diagnostic => ({ path: pathOf(path), message: "The file is not formatted.", kind: "style" }),
        );
        if (exitCode !== 0 && errors.length + unformatted.length === 0)
          throw new Error("rustfmt failed, and named no file.");
        return [...errors, ...unformatted];
      },
    };
  },
};

export const tools: Tool[] = [compiling("check", "types"), compiling("build", "build"), clippy, rustfmt];
