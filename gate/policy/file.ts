import { InputError } from "../schema/errors.ts";
import { POLICY_PATH } from "../schema/policy-defaults.ts";

export const POLICY_PATHS = [POLICY_PATH, POLICY_PATH.replace(/yml$/, "yaml")];

export interface PolicyFile {
  text: string;
  /** How an error names the file. */
  source: string;
}

/** The one policy file among the texts read at `POLICY_PATHS`. `owner` goes before its path in errors. */
export function policyFileAmong(texts: Map<string, string | null>, owner = ""): PolicyFile | null {
  const files = [...texts].flatMap(([path, text]) => (text === null ? [] : { text, source: `${owner}${path}` }));
  if (files.length > 1) throw new InputError(`${owner}${POLICY_PATHS.join(" and ")} both exist: keep one`);
  return files[0] ?? null;
}
