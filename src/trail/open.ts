import { mkdirSync } from "node:fs";
import { InputError, messageOf } from "../../gate/schema/errors.ts";
import { createSigner, findSigner, lostKeyCure } from "./keys.ts";
import { Envelope } from "./record.ts";
import type { TrailStore } from "./store.ts";
import { Trail } from "./trail.ts";
import { parseOrNull } from "./verify.ts";

type Load = () => Promise<{ openStore(dataDirectory: string, env: NodeJS.ProcessEnv): TrailStore }>;

/** The stores that several machines can share, by the variable that chooses each. Only the one in use is loaded. */
export const SHARED_STORES: Record<string, { kind: string; load: Load }> = {
  ASSAY_FIRESTORE_PROJECT: { kind: "Firestore", load: () => import("./firestore-store.ts") },
};
const EMBEDDED_STORE = () => import("./sqlite-store.ts");

export function sharedStoreIn(env: NodeJS.ProcessEnv): { name: string; load: Load } | undefined {
  const [variable = "", store] = Object.entries(SHARED_STORES).find(([name]) => env[name]?.trim()) ?? [];
  return store && { name: `${store.kind} in ${env[variable]}`, load: store.load };
}

export const whereTrailIs = (dataDirectory: string, env: NodeJS.ProcessEnv): string =>
  sharedStoreIn(env)?.name ?? dataDirectory;

/** The configured trail. If it is down, work waits: nothing falls back to another store. */
export async function openTrail(dataDirectory: string, env: NodeJS.ProcessEnv): Promise<Trail> {
  try {
    mkdirSync(dataDirectory, { recursive: true, mode: 0o700 });
  } catch (error) {
    throw new InputError(`cannot make the data directory (name another with --data): ${messageOf(error)}`);
  }
  const { openStore } = await (sharedStoreIn(env)?.load ?? EMBEDDED_STORE)();
  return signed(() => openStore(dataDirectory, env), dataDirectory, env);
}

/** Creates and changes nothing, so it opens a read-only copy too. */
export async function openTrailToRead(dataDirectory: string, env: NodeJS.ProcessEnv): Promise<Trail> {
  const shared = await sharedStoreIn(env)?.load();
  const open = shared?.openStore ?? (await EMBEDDED_STORE()).openStoreToRead;
  return signed(() => open(dataDirectory, env), dataDirectory, env);
}

/** Only a trail's first event makes a key. */
function signed(open: () => TrailStore, dataDirectory: string, env: NodeJS.ProcessEnv): Trail {
  let signer = findSigner(dataDirectory, env);
  const store = open();
  return new Trail(store, async () => {
    if (signer) return signer;
    const lost = await firstKeyIn(store);
    // Another process may have made the key, and the first event, since this one looked.
    signer = lost ? findSigner(dataDirectory, env) : createSigner(dataDirectory);
    if (signer) return signer;
    throw new InputError(`the trail was signed with the key ${lost}, which is gone. ${lostKeyCure(dataDirectory)}`);
  });
}

/** The public key that signed a store's first readable event. */
export async function firstKeyIn(store: TrailStore): Promise<string | null> {
  for await (const { body } of store.feed({})) {
    const envelope = Envelope.safeParse(parseOrNull(body));
    if (envelope.success) return envelope.data.key;
  }
  return null;
}
