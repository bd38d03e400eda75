import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Server } from "./server.ts";

const quoted = (text: string): string => `"${Buffer.from(text).toString("hex").replace(/../g, "\\x$&")}"`;

/** Redis or Valkey: either stands in for the other. */
export const redis: Server = {
  title: "Redis or Valkey",
  port: 6379,
  hosts: ["redis", "valkey"],
  programs: [
    ["redis-server", "valkey-server"],
    ["redis-cli", "valkey-cli"],
  ],
  usualFolders: () => [],
  needs: (prefix) => (existsSync(join(prefix, "conda-meta")) ? [join(prefix, "lib")] : []),
  debianPackage: "redis-server",
  conda: { name: "valkey-server", program: "bin/valkey-server", oldest: 7, newest: 9 },
  refusesRoot: false,

  plan({ port, user, password }, { isolated }) {
    const login = password ? quoted(`>${password}`) : "nopass";
    const settings = [
      `port ${port}`,
      'save ""',
      // A sandbox has no address but its loopback's, with IPv6 or without.
      ...(isolated ? [] : ["bind 127.0.0.1"]),
      ...(password ? [`requirepass ${quoted(password)}`] : []),
      ...(user && user !== "default" ? [`user ${quoted(user)} on ${login} allkeys allchannels allcommands`] : []),
    ];
    return {
      files: { "redis.conf": `${settings.join("\n")}\n` },
      start: "exec redis-server ./redis.conf",
      isReady: "grep -qsi 'ready to accept connections' log",
      stopSignal: "KILL",
      env: {},
    };
  },
};
