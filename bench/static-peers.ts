// `assay scan` beside checkwash, jittest and styxx, as whole processes: `script/node bench/static-peers.ts`.
// With `--repo DIR [--last N]`, on that repository's commits in place of our corpus. `--no-peers` runs Assay alone on the corpus.
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { execa } from "execa";
import { ASSAY } from "./assay.ts";
import { GROUNDS } from "./static-peers/corpus/grounds.ts";
import { compareOn } from "./static-peers/on-corpus.ts";
import { compareOnHistory } from "./static-peers/on-history.ts";

const { values } = parseArgs({
  allowNegative: true,
  options: {
    repo: { type: "string" },
    last: { type: "string", default: "50" },
    peers: { type: "boolean", default: true },
  },
});

// Builds the CLI, which must not be timed.
await execa(ASSAY, ["--help"]);
if (values.repo) await compareOnHistory(resolve(values.repo), Number(values.last));
else for (const ground of GROUNDS) await compareOn(ground, values.peers);
