import { setTimeout } from "node:timers/promises";
import { drained } from "../load/metrics.ts";
import type { Ladder } from "./ladder.ts";
import { megabytesOf, startHouse } from "./server.ts";

/** V8 gives back what the start needed after about eight seconds of rest. */
const REST_MS = 12_000;

export const idle: Ladder[] = [
  {
    interfaces: ["A server's start, and its memory when idle"],
    input: "100 tasks in the trail",
    most: { peakMegabytes: 200 },
    async sample(times, folder) {
      await using house = await startHouse(folder);
      await house.seed(100 * times);
      const started = performance.now();
      await using server = await house.start();
      await drained(server.origin);
      const seconds = (performance.now() - started) / 1000;
      await setTimeout(REST_MS);
      return [{ seconds, peakMegabytes: megabytesOf(server.pid, "VmRSS") }];
    },
  },
];
