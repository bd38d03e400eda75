import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import type { ScannedCommit } from "../../report/backtest.ts";
import type { Batch } from "./scan-commits.ts";

/** Another Assay process, which scans the batches that it is sent: the `backtester` command. */
export class Backtester implements Disposable {
  readonly #child: ChildProcess;
  readonly #ended = new AbortController();

  constructor(repositoryPath: string) {
    this.#child = fork(process.argv[1] ?? "", ["backtester", repositoryPath], {
      stdio: ["ignore", "ignore", "inherit", "ipc"],
    });
    this.#child.on("exit", () => this.#ended.abort());
  }

  async scan(batch: Batch): Promise<ScannedCommit[]> {
    this.#child.send(batch);
    const [scanned] = await once(this.#child, "message", { signal: this.#ended.signal }).catch(() => {
      throw new Error(`a process that scanned commits ended early, at or after ${batch.commits[0]?.commit}`);
    });
    return scanned;
  }

  [Symbol.dispose](): void {
    if (this.#child.connected) this.#child.disconnect();
  }
}
