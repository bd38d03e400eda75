const ENDING_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"];

/** Ctrl-C aborts the signal in place of the process, so that `work` can end its runs and clean up after them. */
export async function interruptible<Result>(work: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
  const interruption = new AbortController();
  const interrupt = (name: string) => interruption.abort(new Error(`interrupted by ${name}`));
  for (const name of ENDING_SIGNALS) process.once(name, interrupt);
  try {
    return await work(interruption.signal);
  } finally {
    for (const name of ENDING_SIGNALS) process.off(name, interrupt);
  }
}
