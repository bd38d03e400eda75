import { accessSync, constants, existsSync, globSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { absent, type Check, type Observation, ok, wrong } from "../check.ts";

export const queue: Check = {
  name: "queue",
  cure: "Check the address and password in REDIS_URL. Without one, this user must own `queue` in the data directory.",
  async observe({ dataDirectory, env }) {
    const url = env.REDIS_URL?.trim();
    return url ? observeRedis(url) : observeSqlite(join(dataDirectory, "queue"));
  },
};

function observeSqlite(folder: string): Observation {
  if (!existsSync(folder))
    return absent("none yet", "`assay serve` makes one in the data directory, or uses REDIS_URL.");
  accessSync(folder, constants.W_OK);
  for (const file of globSync("*.sqlite", { cwd: folder }).map((name) => join(folder, name))) {
    accessSync(file, constants.W_OK);
    using database = new DatabaseSync(file, { readOnly: true });
    const found = database.prepare("PRAGMA quick_check(1)").get()?.quick_check;
    if (found !== "ok") return wrong(`${file}: ${found}`, "Stop Assay and remove it. The sweep finds the work again.");
  }
  return ok(`SQLite in ${folder} is sound`);
}

async function observeRedis(url: string): Promise<Observation> {
  // The client would take anything else for a host's name or a socket's path.
  if (!/^rediss?:\/\/./.test(url))
    return wrong("REDIS_URL is not a URL", "Write it as redis://HOST:PORT or rediss://….");
  const info = await redisInfo(url);
  const field = (name: string) => new RegExp(`^${name}:(\\S+)`, "m").exec(info)?.[1];
  const eviction = field("maxmemory_policy");
  if (eviction && eviction !== "noeviction") {
    return wrong(`its maxmemory-policy is ${eviction}, so it may drop jobs`, "Set maxmemory-policy to noeviction.");
  }
  if (field("role") === "slave") return wrong("it is a replica", "Point REDIS_URL at the primary.");
  const durability = field("aof_enabled") === "1" ? "" : "; with no append-only file, a crash loses its newest jobs";
  return ok(`${new URL(url).host} answers${durability}`);
}

async function redisInfo(url: string): Promise<string> {
  const { Redis } = await import("ioredis");
  const client = new Redis(url, { retryStrategy: () => null });
  try {
    // The cause comes as an event. The command itself would say only that the connection closed.
    return await new Promise((resolve, reject) => client.on("error", reject).info().then(resolve, reject));
  } finally {
    client.disconnect();
  }
}
