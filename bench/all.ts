/** `npm run bench`: Assay's own interfaces, then its peers beside it. Exits with 1 if any part does. */
import { join } from "node:path";
import { execaNode } from "execa";

for (const part of ["interfaces.ts", "static-peers.ts", "evidence-peers.ts"]) {
  const { failed } = await execaNode(join(import.meta.dirname, part), { stdio: "inherit", ipc: false, reject: false });
  if (failed) process.exitCode = 1;
}
