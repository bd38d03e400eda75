import { hash } from "node:crypto";
import canonicalize from "canonicalize";
import * as z from "zod";
import { TaskEvent } from "./events.ts";

export const TASK_ID = /^[\w.-]{1,200}$/;

/** A record whose event has not been interpreted. Its hash covers every field but `hash` and `signature`. */
export const Envelope = z.strictObject({
  format: z.literal(1),
  task: z.string().regex(TASK_ID),
  repository: z.string(),
  /** Counts from 1. */
  position: z.int().positive(),
  at: z.string(),
  event: z.looseObject({ type: z.string() }),
  previous: z.string().nullable(),
  /** The signer's Ed25519 public key. */
  key: z.string(),
  hash: z.string(),
  signature: z.string(),
});
export type Envelope = z.infer<typeof Envelope>;

export const TrailRecord = Envelope.extend({ event: TaskEvent });
export type TrailRecord = z.infer<typeof TrailRecord>;

/** Generating a parser costs as much as interpreting this many records, and most commands read only a few. */
const WORTH_COMPILING = 200;
let parsed = 0;
let compiled: typeof TrailRecord | undefined;

export function parseRecord(body: string): TrailRecord {
  if (++parsed > WORTH_COMPILING) compiled ??= z.compile(TrailRecord);
  return compiled?.parse(JSON.parse(body)) ?? TrailRecord.parse(JSON.parse(body), { jitless: true });
}

/** RFC 8785, so that any language can recompute a hash. */
export const canonical = (value: object): string => canonicalize(value) ?? "";

export const sha256 = (bytes: string | Buffer): string => hash("sha256", bytes);

export function hashOf(record: Omit<Envelope, "hash" | "signature">): string {
  return sha256(canonical({ ...record, hash: undefined, signature: undefined }));
}
