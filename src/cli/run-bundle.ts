// Nearly every command needs these two, and Node's own bytecode is good only until a flag of V8 changes.
import "node:child_process";
import "node:crypto";
import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { setFlagsFromString } from "node:v8";
import { Script } from "node:vm";

/**
 * Runs the bundled CLI from the bytecode that an earlier run of the same command left. Node's own compile cache is
 * written before any function has run, so it holds none of them.
 */
export function runBundle(bundle: string, command: string): void {
  // V8 would compile each regular expression twice, and the gate has hundreds. No cache holds them.
  setFlagsFromString("--no-regexp-tier-up");
  const cache = `${bundle}.${process.version}.${command}`;
  const cachedData = existsSync(cache) ? readFileSync(cache) : undefined;
  const script = new Script(readFileSync(bundle, "utf8"), { filename: bundle, cachedData });
  if (!cachedData || script.cachedDataRejected) process.on("exit", (code) => code < 3 && save(cache, script));
  script.runInThisContext()(createRequire(bundle), bundle);
}

function save(cache: string, script: Script): void {
  try {
    const draft = `${cache}.${process.pid}`;
    writeFileSync(draft, script.createCachedData());
    renameSync(draft, cache);
  } catch {
    // Where Assay is installed read-only, each run compiles what it needs.
  }
}
