import { mkdirSync } from "node:fs";
import { InputError, messageOf } from "../../gate/schema/errors.ts";
import { createSigner, findSigner, type Signer } from "./keys.ts";
import type { TrailStore } from "./store.ts";
import { Trail } from "./trail.ts";

type Load = () => Promise<{ openStore(dataDirectory: string, env: NodeJS.ProcessEnv): TrailStore }>;

/** The stores that several machines can share, by the variable that chooses each. Only the one in use is loaded. */
export const SHARED_STORES: Record<string, { kind: string; load: Load }> = {
  ASSAY_FIRESTORE_PROJECT: { kind: "Firestore", load: () => import("./firestore-store.ts") },
};
const EMBEDDED_STORE: Load = () => import("./sqlite-store.ts");

export function sharedStoreIn(env: NodeJS.ProcessEnv): { name: string; load: Load } | undefined {
  const [variable = "", store] = Object.entries(SHARED_STORES).find(([name]) => env[name]?.trim()) ?? [];
  return store && { name: `${store.kind} in ${env[variable]}`, load: store.load };
}

/** The configured trail. If it is down, work waits: nothing falls back to another store. */
export async function openTrail(dataDirectory: string, env: NodeJS.ProcessEnv): Promise<Trail> {
  try {
    mkdirSync(dataDirectory, { recursive: true, mode: 0o700 });
  } catch (error) {
    throw new InputError(`cannot make the data directory (name another with --data): ${messageOf(error)}`);
  }
  let signer: Signer | null = findSigner(dataDirectory, env);
  const { openStore } = await (sharedStoreIn(env)?.load ?? EMBEDDED_STORE)();
  return new Trail(openStore(dataDirectory, env), () => (signer ??= createSigner(dataDirectory)));
}
