import { join } from "node:path";
import { Sandbox } from "../../sandbox/sandbox.ts";
import { type CommonOptions, dataDirectoryOf } from "./options.ts";
import { printProgress } from "./print.ts";

/** For a command that runs tests and keeps no trail. It shares the caches of `check`. */
export const localSandbox = (options: CommonOptions): Sandbox =>
  new Sandbox({
    cacheDirectory: join(dataDirectoryOf(options), "cache"),
    isolate: options.sandbox ?? true,
    onProgress: printProgress,
  });
