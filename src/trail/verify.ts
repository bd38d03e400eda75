import pLimit from "p-limit";
import * as z from "zod";
import { messageOf, Outage } from "../../gate/schema/errors.ts";
import { ChainCheck, type Expectations, type Verification } from "./chain-check.ts";
import { Envelope } from "./record.ts";
import type { Trail } from "./trail.ts";

const BLOB_FIELDS = ["exact", "patch", "submission", "log"];
/** On a remote store each read is a round trip. */
const READS_AT_ONCE = 8;

const WithPack = z.object({ given: z.object({ pack: z.string() }) });
const Parts = z
  .array(z.object({ blob: z.string() }))
  .default([])
  .catch([]);

export const blobsNamedBy = (event: Record<string, unknown>): string[] => [
  ...BLOB_FIELDS.map((field) => event[field]).filter((name) => typeof name === "string"),
  ...(event.opening ? [WithPack.safeParse(event.opening).data?.given.pack ?? []].flat() : []),
  ...Parts.parse(event.parts).map(({ blob }) => blob),
];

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
  const blobsByTask = new Map<string, string[]>();
  for await (const { body } of trail.store.feed({})) {
    const record = check.add(parseOrNull(body));
    if (!record) continue;
    const blobs = blobsByTask.get(record.task) ?? [];
    blobs.push(...blobsNamedBy(record.event));
    blobsByTask.set(record.task, blobs);
  }
  const limit = pLimit(READS_AT_ONCE);
  const faults = await limit
    .map(blobsByTask, ([task, blobs]) => faultsIn(trail, task, blobs))
    .finally(limit.clearQueue);
  for (const fault of faults.flat()) check.problems.push(fault);
  const removed = await trail.store.countRemoved();
  if (removed !== 0) check.problems.push(`the store's count of events is off by ${removed}, so some were dropped`);
  return check.finish();
}

async function faultsIn(trail: Trail, task: string, blobs: string[]): Promise<string[]> {
  const faults: string[] = [];
  for (const name of blobs) {
    await trail.getBlob(name).catch((error: unknown) => {
      if (error instanceof Outage) throw error;
      faults.push(messageOf(error));
    });
  }
  // A task is read by another index than the feed, so that order is checked too.
  const positions = (await trail.store.read(task)).map((body) => Envelope.safeParse(parseOrNull(body)).data?.position);
  const isInOrder = positions.length > 0 && positions.every((position, index) => position === index + 1);
  if (!isInOrder) faults.push("its events read back out of order");
  return faults.map((fault) => `task ${task}: ${fault}`);
}
