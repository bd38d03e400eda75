// Without a sandbox, services share the machine's ports and names. Tests must still never reach the operator's own server.
import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { TroubleError } from "../trouble.ts";

/** On a Mac, a loopback address can be bound beside another program's wildcard. */
const ADDRESSES = ["127.0.0.1", "::1", "0.0.0.0", "::"];
/** The last run's server may have been killed a moment ago. */
const TRIES = 10;
const PAUSE_MS = 100;

export async function requireFreePort(port: number, title: string): Promise<void> {
  for (let tried = 0; tried < TRIES; tried++) {
    if (await isFree(port)) return;
    await sleep(PAUSE_MS);
  }
  throw new TroubleError({
    kind: "sandbox",
    error: `The tests need ${title} on port ${port}, which is in use. Without a sandbox they would reach that server.`,
    remedy: "Stop that server, or leave out --no-sandbox.",
  });
}

async function isFree(port: number): Promise<boolean> {
  for (const host of ADDRESSES) {
    const server = createServer((socket) => socket.destroy()).listen(port, host);
    try {
      await once(server, "listening");
      await server[Symbol.asyncDispose]();
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === "EADDRINUSE") return false;
    }
  }
  return true;
}

/** Puts the loopback's address where a variable names one of `hosts`: alone, in a URL, or after `host=`. */
export function onLoopback(env: Record<string, string>, hosts: string[]): Record<string, string> {
  const names = hosts.map((host) => host.replaceAll(".", "\\.")).join("|");
  const within = new RegExp(`(?<=://(?:[^/\\s]*@)?|\\bhost=)(?:${names})(?=:\\d+(?![^/\\s]*@)|[/?;\\s]|$)`, "gi");
  const alone = new RegExp(`^(?:${names})(?=(:\\d+)?$)`, "i");
  return Object.fromEntries(
    Object.entries(env).map(([name, value]) => {
      const isAddress = /HOST|ADDR|SERVER/i.test(name) || /:\d+$/.test(value);
      return [name, (isAddress ? value.replace(alone, "127.0.0.1") : value).replace(within, "127.0.0.1")];
    }),
  );
}
