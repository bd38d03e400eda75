import { homedir } from "node:os";
import { join, resolve } from "node:path";

export interface CommonOptions {
  json?: boolean;
  data?: string;
  /** False with `--no-sandbox`. */
  sandbox?: boolean;
}

export interface PatchOptions extends CommonOptions {
  repo: string;
  base?: string;
  /** Without it, the work tree. */
  head?: string;
  task?: string;
  description?: string;
  claims?: string;
  sarif?: string;
  /** A file to use in place of the base's policy. */
  policy?: string;
}

export function dataDirectoryOf({ data }: CommonOptions): string {
  const { ASSAY_DATA, XDG_DATA_HOME } = process.env;
  return resolve(data || ASSAY_DATA || join(XDG_DATA_HOME || join(homedir(), ".local/share"), "assay"));
}
