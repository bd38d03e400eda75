import { lookup } from "node:dns/promises";
import type { LookupFunction } from "node:net";
import { remember } from "../remember.ts";

/** Resolves each host once. An install opens hundreds of connections, and resolvers drop such a flood for seconds. */
export function lookupOnce(resolve = (host: string) => lookup(host, { all: true })): LookupFunction {
  const known = new Map<string, ReturnType<typeof resolve>>();
  return (host, options, answer) => {
    remember(known, host, () => resolve(host)).then(
      (addresses) =>
        options.all ? answer(null, addresses) : answer(null, addresses[0]?.address ?? "", addresses[0]?.family),
      (error) => {
        known.delete(host);
        answer(error, []);
      },
    );
  };
}
