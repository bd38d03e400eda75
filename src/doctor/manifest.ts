import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import * as z from "zod";
import { OWN_ROOT } from "../../sandbox/own-files.ts";

const LEVELS = ["read", "write", "admin"];

const Manifest = z.object({
  default_permissions: z.record(z.string(), z.string()),
  default_events: z.array(z.string()),
});

/** What GitHub says that an App, or one installation of it, has been granted. */
export const Grant = z.object({ permissions: z.record(z.string(), z.string()), events: z.array(z.string()) });
export type Grant = z.infer<typeof Grant>;

/** What app.yml asks for. */
export function neededGrant(): Grant {
  const manifest = Manifest.parse(parse(readFileSync(join(OWN_ROOT, "app.yml"), "utf8")));
  return { permissions: manifest.default_permissions, events: manifest.default_events };
}

export function missingFrom(granted: Grant, needed: Grant): string[] {
  const permissions = Object.entries(needed.permissions).filter(
    ([name, level]) => LEVELS.indexOf(granted.permissions[name] ?? "") < LEVELS.indexOf(level),
  );
  return [
    ...permissions.map(([name, level]) => `the permission ${name}: ${level}`),
    ...needed.events.filter((event) => !granted.events.includes(event)).map((event) => `the event ${event}`),
  ];
}
