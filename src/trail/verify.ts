import { messageOf, Outage } from "../../gate/schema/errors.ts";
import { ChainCheck, type Expectations, type Verification } from "./chain-check.ts";
import { Envelope } from "./record.ts";
import type { Trail } from "./trail.ts";

const BLOB_FIELDS = ["exact", "patch", "submission"];

export const blobsNamedBy = (event: Record<string, unknown>): string[] =>
  BLOB_FIELDS.map((field) => event[field]).filter((name) => typeof name === "string");

export function parseOrNull(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

/** Checks every chain in a store, and every blob that an event names. */
export async function verifyTrail(trail: Trail, expected: Expectations): Promise<Verification> {
  const check = new ChainCheck(expected);
  for await (const { body } of trail.store.feed({})) {
    const record = check.add(parseOrNull(body));
    for (const name of blobsNamedBy(record?.event ?? {})) {
      await trail.getBlob(name).catch((error: unknown) => {
        if (error instanceof Outage) throw error;
        check.problems.push(`task ${record?.task}: ${messageOf(error)}`);
      });
    }
  }
  for (const task of check.tasks()) {
    // A task is read by another index than the feed, so that order is checked too.
    const positions = (await trail.store.read(task)).map(
      (body) => Envelope.safeParse(parseOrNull(body)).data?.position,
    );
    const isInOrder = positions.length > 0 && positions.every((position, index) => position === index + 1);
    if (!isInOrder) check.problems.push(`task ${task}: its events read back out of order`);
  }
  const removed = await trail.store.countRemoved();
  if (removed !== 0) check.problems.push(`the store's count of events is off by ${removed}, so some were dropped`);
  return check.finish();
}
