const FNV_OFFSET = 0x811c9dc5;
const FNV_PRIME = 0x01000193;

/** FNV-1a. The hash is too short to reveal a secret, and one chance collision among many marks does no harm. */
export function hashOf(text: string): number {
  let hash = FNV_OFFSET;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), FNV_PRIME);
  return hash >>> 0;
}

/** Of fixed width, so that marks sort as their numbers do. */
export const spell = (hash: number): string => hash.toString(36).padStart(7, "0");

export const markOf = (text: string): string => spell(hashOf(text));
