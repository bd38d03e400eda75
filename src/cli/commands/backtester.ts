import { on } from "node:events";
import { withRepository } from "../../local/with-repository.ts";
import { scanCommits } from "../backtest/scan-commits.ts";

/** Answers each batch that `backtest` sends, until it hangs up. */
export function backtester(_options: object, path = "."): Promise<undefined> {
  const batches = on(process, "message", { close: ["disconnect"] });
  return withRepository(path, async (_local, repository) => {
    try {
      for await (const [batch] of batches) process.send?.(await scanCommits(repository, batch));
    } finally {
      if (process.connected) process.disconnect?.();
    }
    return undefined;
  });
}
