/** One value of a settings file, under a dotted key such as `.tool.name`. Each item of a list has the list's key. */
export type Setting = [key: string, value: string];

/** Every value of a parsed document. A table that has the field `namedBy` adds that field's value to its keys. */
export function settingsIn(value: unknown, namedBy?: string, key = ""): Setting[] {
  if (Array.isArray(value)) return value.flatMap((each) => settingsIn(each, namedBy, key));
  if (typeof value !== "object" || value === null) return [[key, String(value)]];
  const entries = Object.entries(value);
  const name = entries.find(([field]) => field === namedBy)?.[1];
  return entries.flatMap(([field, each]) => settingsIn(each, namedBy, `${key}${name ? `.${name}` : ""}.${field}`));
}
