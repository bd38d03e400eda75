#!/usr/bin/env node
import { existsSync } from "node:fs";
import { join } from "node:path";
import { runBundle } from "./run-bundle.ts";

/** The build fills this in. The file is named after its content. */
declare const BUNDLE: string;

// Installed under an older Node, the package fetches this one for itself.
const OWN_NODE = join(import.meta.dirname, "../.tools/node/node_modules/node/bin/node");

if (Number.parseInt(process.versions.node, 10) >= 24) {
  const command = /^[a-z]+$/.exec(process.argv[2] ?? "")?.[0] ?? "help";
  runBundle(join(import.meta.dirname, BUNDLE), command);
} else if (existsSync(OWN_NODE)) {
  const child = (require("node:child_process") as typeof import("node:child_process")).spawn(
    OWN_NODE,
    process.argv.slice(1),
    { stdio: "inherit" },
  );
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) process.on(signal, () => child.kill(signal));
  child.on("exit", (code) => process.exit(code ?? 3));
} else {
  const cure = "Use a newer one, or reinstall Assay with install scripts allowed, and it fetches its own.";
  process.stderr.write(`assay: Node 24 or later is needed, and this is ${process.version}. ${cure}\n`);
  process.exitCode = 3;
}
