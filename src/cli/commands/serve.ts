import { serve as serveApp } from "../../serve.ts";
import { type CommonOptions, dataDirectoryOf } from "../options.ts";

export async function serve(options: CommonOptions): Promise<undefined> {
  await serveApp({ dataDirectory: dataDirectoryOf(options), env: process.env });
}
