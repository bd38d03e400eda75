import { basename } from "node:path/posix";
import * as z from "zod";

const Target = z.object({
  name: z.string(),
  src_path: z.string(),
  test: z.boolean().default(false),
  doctest: z.boolean().default(false),
  "required-features": z.array(z.string()).default([]),
});
const Span = z.object({ file_name: z.string(), line_start: z.int(), column_start: z.int(), is_primary: z.boolean() });
const Message = z.object({
  target: Target.optional(),
  executable: z.string().nullish(),
  message: z.object({ level: z.string(), rendered: z.string().nullish(), spans: z.array(Span).default([]) }).optional(),
});
const Metadata = z.object({ packages: z.array(z.object({ targets: z.array(Target) })) });

/** Each target is known by its first file. */
export interface Build {
  /** By the file name of the program that was built. */
  programs: Map<string, string>;
  /** By crate name. */
  libraries: Map<string, string>;
  /** The first error of each target of the repository that has one. */
  errors: Map<string, string>;
  /** Where every error is. Paths are as the compiler prints them, from the workspace's root. */
  faults: { path: string; line: number; column: number }[];
  /** All that `cargo test` would run. Known only where the metadata was asked for. */
  testTargets: string[];
}

/** Reads what Cargo prints under `--message-format=json`, and `cargo metadata`. */
export function parseCargoBuild(
  messages: string,
  metadata: string | undefined,
  pathOf: (printed: string) => string,
): Build {
  const targets = metadata ? Metadata.parse(JSON.parse(metadata)).packages.flatMap((each) => each.targets) : [];
  const tested = targets.filter((target) => target.test && target["required-features"].length === 0);
  const testTargets = tested.map((target) => pathOf(target.src_path));
  const build: Build = { programs: new Map(), libraries: new Map(), errors: new Map(), faults: [], testTargets };
  for (const line of messages.split("\n").filter((each) => each.startsWith('{"reason":"compiler-'))) {
    const { target, executable, message } = Message.parse(JSON.parse(line));
    const root = target && pathOf(target.src_path);
    if (!root || root.startsWith("../")) continue;
    if (executable) build.programs.set(basename(executable), root);
    if (target.doctest) build.libraries.set(target.name.replaceAll("-", "_"), root);
    if (message?.level === "error" && !build.errors.has(root)) build.errors.set(root, message.rendered ?? "");
    for (const span of message?.level === "error" ? message.spans : [])
      if (span.is_primary)
        build.faults.push({ path: span.file_name, line: span.line_start, column: span.column_start });
  }
  return build;
}
