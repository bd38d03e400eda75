import { InputError } from "../../gate/schema/errors.ts";
import { findSigner } from "../trail/keys.ts";

const KEY_IN_USE = "assay:signing-key";
const REMEDY = "set ASSAY_SIGNING_KEY, or give every process the same signing-key.pem in its data directory";

/** Processes that share a queue write the same chains, so they must sign with one key. Redis holds its public half. */
export async function requireSharedKey(redisUrl: string, dataDirectory: string, env: NodeJS.ProcessEnv): Promise<void> {
  const signer = findSigner(dataDirectory, env);
  if (!signer) throw new InputError(`REDIS_URL needs one signing key for all processes: ${REMEDY}`);
  const { PromptConnection } = await import("../queue/redis.ts");
  const redis = await PromptConnection.open(redisUrl);
  try {
    // A key that the operator set replaces the one in use, which is how a key is rotated.
    const { client } = redis;
    await redis.reach<unknown>(
      env.ASSAY_SIGNING_KEY ? client.set(KEY_IN_USE, signer.key) : client.setnx(KEY_IN_USE, signer.key),
    );
    if (env.ASSAY_SIGNING_KEY || (await redis.reach(client.get(KEY_IN_USE))) === signer.key) return;
    throw new InputError(`the other processes at REDIS_URL sign with a different key: ${REMEDY}`);
  } finally {
    redis.close();
  }
}
