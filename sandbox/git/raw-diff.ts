export interface TreeEntry {
  path: string;
  mode: string;
  blob: string;
}

export interface RawChange {
  base: TreeEntry | null;
  head: TreeEntry | null;
}

export const GITLINK_MODE = "160000";

const side = (path = "", mode = "", blob = ""): TreeEntry | null => (mode === "000000" ? null : { path, mode, blob });

/** Reads the records of a diff written with `--raw -z`. */
export function parseRaw(fields: string[]): RawChange[] {
  const changes: RawChange[] = [];
  for (let at = 0; at < fields.length; at++) {
    const [baseMode, headMode, baseBlob, headBlob, status] = (fields[at] ?? "").slice(1).split(" ");
    const base = side(fields[++at], baseMode, baseBlob);
    if (status?.startsWith("R")) at++;
    changes.push({ base, head: side(fields[at], headMode, headBlob) });
  }
  return changes;
}
