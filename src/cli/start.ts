#!/usr/bin/env node
import module from "node:module";

if (Number.parseInt(process.versions.node, 10) < 24) {
  process.stderr.write(`assay: Node 24 or later is needed, and this is ${process.version}\n`);
  process.exit(3);
}
// Turned on before the rest is loaded, so that later runs need not compile it again.
module.enableCompileCache(`${import.meta.dirname}/compiled`);
await import("./main.ts");
