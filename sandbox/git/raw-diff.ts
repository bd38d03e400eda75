export interface RawSide {
  path: string;
  mode: string;
  blob: string;
}

export interface RawChange {
  base: RawSide | null;
  head: RawSide | null;
}

/** Reads the change whose `--raw -z` header is at `fields[at]`, and says where the next field is. */
export function readRawChange(fields: string[], at: number): { change: RawChange; next: number } {
  const [baseMode = "", headMode = "", baseBlob = "", headBlob = "", status = ""] = (fields[at] ?? "")
    .trimStart()
    .slice(1)
    .split(" ");
  const last = at + (status.startsWith("R") ? 2 : 1);
  const side = (path = "", mode: string, blob: string) => (mode === "000000" ? null : { path, mode, blob });
  return {
    change: { base: side(fields[at + 1], baseMode, baseBlob), head: side(fields[last], headMode, headBlob) },
    next: last + 1,
  };
}
