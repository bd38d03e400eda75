import { readdirSync, readFileSync } from "node:fs";
import { extname, join } from "node:path";
import { OWN_ROOT } from "../../sandbox/own-files.ts";

const FOLDER = join(OWN_ROOT, "src", "web", "assets");
const TYPES: Record<string, string> = {
  ".css": "text/css; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
};

/** Only a name that the folder lists is read, so no request can name another path. */
export function assetNamed(name: string): { type: string; body: string } | null {
  const type = TYPES[extname(name)];
  if (!type || !readdirSync(FOLDER).includes(name)) return null;
  return { type, body: readFileSync(join(FOLDER, name), "utf8") };
}
