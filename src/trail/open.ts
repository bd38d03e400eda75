import { mkdirSync } from "node:fs";
import { createSigner, findSigner, type Signer } from "./keys.ts";
import type { TrailStore } from "./store.ts";
import { Trail } from "./trail.ts";

type Load = () => Promise<{ openStore(dataDirectory: string, env: NodeJS.ProcessEnv): TrailStore }>;

/** The stores that several machines can share, by the variable that chooses each. Only the one in use is loaded. */
export const SHARED_STORES: Record<string, Load> = {
  ASSAY_FIRESTORE_PROJECT: () => import("./firestore-store.ts"),
};
const EMBEDDED_STORE: Load = () => import("./sqlite-store.ts");

export const sharedStoreIn = (env: NodeJS.ProcessEnv): Load | undefined =>
  Object.entries(SHARED_STORES).find(([variable]) => env[variable]?.trim())?.[1];

/** The configured trail. If it is down, work waits: nothing falls back to another store. */
export async function openTrail(dataDirectory: string, env: NodeJS.ProcessEnv): Promise<Trail> {
  mkdirSync(dataDirectory, { recursive: true, mode: 0o700 });
  let signer: Signer | null = findSigner(dataDirectory, env);
  const { openStore } = await (sharedStoreIn(env) ?? EMBEDDED_STORE)();
  return new Trail(openStore(dataDirectory, env), () => (signer ??= createSigner(dataDirectory)));
}
