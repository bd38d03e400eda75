import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { InputError, messageOf } from "../../gate/schema/errors.ts";
import { createSigner, findSigner, type Signer } from "./keys.ts";
import type { TrailStore } from "./store.ts";
import { Trail } from "./trail.ts";

/** The configured trail. If it is down, work waits: nothing falls back to another store. */
export async function openTrail(dataDirectory: string, env: NodeJS.ProcessEnv): Promise<Trail> {
  mkdirSync(dataDirectory, { recursive: true, mode: 0o700 });
  let signer: Signer | null = findSigner(dataDirectory, env);
  return new Trail(await openStore(dataDirectory, env), () => (signer ??= createSigner(dataDirectory)));
}

async function openStore(dataDirectory: string, env: NodeJS.ProcessEnv): Promise<TrailStore> {
  if (env.ASSAY_FIRESTORE_PROJECT) {
    const { FirestoreStore } = await import("./firestore-store.ts");
    return new FirestoreStore(env.ASSAY_FIRESTORE_PROJECT, env.ASSAY_FIRESTORE_DATABASE);
  }
  const { SqliteStore } = await import("./sqlite-store.ts");
  const file = join(dataDirectory, "trail.sqlite");
  try {
    // Its blobs are exact, secrets and all, so only the owner may read the file.
    writeFileSync(file, "", { flag: "a", mode: 0o600 });
    return new SqliteStore(file);
  } catch (cause) {
    throw new InputError(`cannot open the trail ${file}: ${messageOf(cause)}`, { cause });
  }
}
