import { InputError } from "../schema/errors.ts";
import { POLICY_PATH } from "../schema/policy.ts";
import { decodeText } from "../text.ts";

export const POLICY_PATHS = [POLICY_PATH, POLICY_PATH.replace(/yml$/, "yaml")];

export interface PolicyFile {
  text: string;
  /** How an error names the file. */
  source: string;
}

/** The one policy file among the files read at `POLICY_PATHS`. `owner` goes before its path in errors. */
export function policyFileAmong(found: Map<string, Uint8Array | null>, owner = ""): PolicyFile | null {
  const files = [...found].flatMap(([path, bytes]) =>
    bytes === null ? [] : { text: decodeText(bytes, owner + path), source: owner + path },
  );
  if (files.length > 1) throw new InputError(`${owner}${POLICY_PATHS.join(" and ")} both exist: keep one`);
  return files[0] ?? null;
}
