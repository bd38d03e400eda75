import { createHash } from "node:crypto";
import * as z from "zod";
import { ChainCheck, type Expectations, type Verification } from "./chain-check.ts";
import type { Signer } from "./keys.ts";
import { canonical, Envelope } from "./record.ts";
import type { Trail } from "./trail.ts";
import { parseOrNull } from "./verify.ts";

/** The last line carries a signature over every line's hash in order, so a cut tail or a dropped task shows. */
const Sealed = z.looseObject({ seal: z.strictObject({ key: z.string(), signature: z.string() }) });

/** Every record, one JSON line each. Blobs are exact and may hold secrets, so they stay behind. */
export async function* exportLines(trail: Trail): AsyncIterable<string> {
  const hashes = createHash("sha256");
  let held: string | undefined;
  let signer: Signer | undefined;
  for await (const { body } of trail.store.feed({})) {
    // Before any line, so that an export that cannot be sealed is not begun.
    signer ??= await trail.signer();
    if (held) yield held;
    hashes.update(Envelope.parse(JSON.parse(body)).hash);
    held = body;
  }
  if (!held || !signer) return;
  const { key, sign } = signer;
  yield canonical({ ...JSON.parse(held), seal: { key, signature: sign(`export ${hashes.digest("hex")}`) } });
}

export async function verifyExport(
  lines: AsyncIterable<string> | string[],
  expected: Expectations,
): Promise<Verification> {
  const check = new ChainCheck(expected);
  const hashes = createHash("sha256");
  let isSealed = false;
  for await (const line of lines) {
    if (line.trim() === "") continue;
    const value = parseOrNull(line.trim());
    const { seal, ...unsealed } = Sealed.safeParse(value).data ?? {};
    hashes.update(check.add(seal ? unsealed : value)?.hash ?? "");
    isSealed = seal !== undefined && check.isSigned(seal.key, `export ${hashes.copy().digest("hex")}`, seal.signature);
  }
  if (!isSealed)
    check.problems.push("the export's seal is missing or does not match, so lines were dropped, added or moved");
  return check.finish();
}
