import type { PackageManager } from "./manager.ts";

export const npm: PackageManager = {
  name: "npm",
  locks: ["package-lock.json", "npm-shrinkwrap.json"],
  settings: [],
  // Like `npm ci` it follows the lock file, but it keeps what the base installed.
  installCommand: async () => "npm install --no-save --loglevel=error",
};
