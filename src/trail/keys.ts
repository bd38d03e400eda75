import {
  createPrivateKey,
  createPublicKey,
  generateKeyPairSync,
  type KeyObject,
  randomUUID,
  sign,
  verify,
} from "node:crypto";
import { existsSync, linkSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../../gate/schema/errors.ts";

export interface Signer {
  /** The public key, in base64url. */
  key: string;
  sign(text: string): string;
}

export const keyFile = (dataDirectory: string): string => join(dataDirectory, "signing-key.pem");

export const lostKeyCure = (dataDirectory: string): string =>
  `Restore ${keyFile(dataDirectory)} or ASSAY_SIGNING_KEY. To go on with a new key, put the output of ` +
  "`openssl genpkey -algorithm ed25519` there, and give the old one to `trail verify --key`.";

/** The key in ASSAY_SIGNING_KEY or in the data directory, if there is one yet. */
export function findSigner(dataDirectory: string, env: NodeJS.ProcessEnv): Signer | null {
  if (env.ASSAY_SIGNING_KEY) return signerOf(env.ASSAY_SIGNING_KEY.replaceAll("\\n", "\n"), "ASSAY_SIGNING_KEY");
  const file = keyFile(dataDirectory);
  return existsSync(file) ? signerOf(readFileSync(file, "utf8"), file) : null;
}

export function createSigner(dataDirectory: string): Signer {
  const file = keyFile(dataDirectory);
  const draft = `${file}.${randomUUID()}`;
  const pem = generateKeyPairSync("ed25519").privateKey.export({ type: "pkcs8", format: "pem" });
  writeFileSync(draft, pem, { mode: 0o600, flush: true });
  try {
    // A link fails where the file exists, so two first runs end up with one key.
    linkSync(draft, file);
  } catch (error) {
    if (!existsSync(file)) throw error;
  } finally {
    rmSync(draft);
  }
  return signerOf(readFileSync(file, "utf8"), file);
}

function signerOf(pem: string, source: string): Signer {
  try {
    const privateKey = createPrivateKey(pem);
    const { crv, x } = createPublicKey(pem).export({ format: "jwk" });
    if (crv !== "Ed25519" || !x) throw new Error("another kind of key");
    return { key: x, sign: (text) => sign(null, Buffer.from(text), privateKey).toString("base64url") };
  } catch (cause) {
    throw new InputError(`${source} is not an Ed25519 private key in PEM form`, { cause });
  }
}

/** The key that was last asked about, since a trail has few and each takes time to import. */
let known: { key: string; publicKey: KeyObject } | undefined;

export function isSignedBy(key: string, text: string, signature: string): boolean {
  try {
    if (known?.key !== key)
      known = { key, publicKey: createPublicKey({ format: "jwk", key: { kty: "OKP", crv: "Ed25519", x: key } }) };
    const bytes = Buffer.from(signature, "base64url");
    return bytes.toString("base64url") === signature && verify(null, Buffer.from(text), known.publicKey, bytes);
  } catch {
    return false;
  }
}
