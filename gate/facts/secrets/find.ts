import { createHash } from "node:crypto";
import { SHAPES, type Shape } from "./shapes.ts";

export interface Secret {
  shape: Shape;
  value: string;
  start: number;
  end: number;
}

/** Everything that has a credential's shape, in order and without overlaps. */
export function findSecrets(text: string): Secret[] {
  // Most texts are short and hold nothing, and `matchAll` starts by copying its pattern.
  const found = SHAPES.filter(({ pattern }) => text.search(pattern) >= 0).flatMap((shape) =>
    [...text.matchAll(shape.pattern)].map((match) => {
      const value = match[1] ?? match[0];
      const end = match.index + match[0].length;
      return { shape, value, start: end - value.length, end };
    }),
  );
  const apart: Secret[] = [];
  for (const secret of found.sort((one, other) => one.start - other.start || other.end - one.end)) {
    if (secret.start >= (apart.at(-1)?.end ?? 0)) apart.push(secret);
  }
  return apart;
}

/** Tells two secrets apart, and is too short to confirm a guess at one. */
export const fingerprintOf = (value: string): string => createHash("sha256").update(value).digest("hex").slice(0, 8);
