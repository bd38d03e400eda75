import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { freePort } from "../../demo/installed-app.ts";

const FOLDERS = [join(import.meta.dirname, "../../.tools/bin"), ...(process.env.PATH ?? "").split(delimiter)];
const SERVER = FOLDERS.flatMap((folder) => [join(folder, "valkey-server"), join(folder, "redis-server")]).find(
  existsSync,
);

export const hasValkey = SERVER !== undefined;

if (!hasValkey) process.stderr.write("\n!!! BULLMQ TESTS SKIPPED: run `script/bootstrap --tests` !!!\n\n");

/** A real server on loopback, with an append-only file. `kill` and `start` make an outage that it survives. */
export async function startValkey() {
  const port = await freePort();
  const folder = mkdtempSync(join(tmpdir(), "assay-valkey-"));
  const settings = [
    "--bind",
    "127.0.0.1",
    "--port",
    String(port),
    "--dir",
    folder,
    "--appendonly",
    "yes",
    "--save",
    "",
  ];
  let kill = async () => {};
  const start = async () => {
    const server = spawn(SERVER ?? "valkey-server", settings);
    const exited = once(server, "exit");
    kill = async () => {
      server.kill("SIGKILL");
      await exited;
    };
    let output = "";
    await new Promise((resolve, reject) => {
      server.stdout.on("data", (chunk: Buffer) => {
        output += chunk;
        if (output.includes("Ready to accept connections")) resolve(undefined);
      });
      exited.then(() => reject(new Error(`${SERVER} ended: ${output}`)), reject);
    });
  };
  await start();
  const stop = async () => {
    await kill();
    rmSync(folder, { recursive: true });
  };
  return { url: `redis://127.0.0.1:${port}`, start, kill: () => kill(), stop };
}
