import * as z from "zod";
import { InputError } from "../gate/schema/errors.ts";

export const MEGABYTE = 1024 * 1024;

const limit = (fallback: number) => z.coerce.number().int().positive().default(fallback);

const Limits = z.object({
  ASSAY_SANDBOX_MEMORY_MB: limit(4096),
  ASSAY_SANDBOX_PROCESSES: limit(512),
  ASSAY_SANDBOX_DISK_MB: limit(8192),
  ASSAY_SANDBOX_OUTPUT_MB: limit(64),
  ASSAY_CACHE_MB: limit(10240),
});
export type Limits = z.infer<typeof Limits>;

export function limitsFrom(env: NodeJS.ProcessEnv): Limits {
  const parsed = Limits.safeParse(env);
  if (parsed.success) return parsed.data;
  throw new InputError(`${String(parsed.error.issues[0]?.path[0])} must be a whole number above zero.`);
}
