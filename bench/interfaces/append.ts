/** Run by trail.ts as a process: appends copies of one task's events to a trail, and prints the seconds that took. */
import * as z from "zod";
import { openTrail } from "../../src/trail/open.ts";
import type { Tip } from "../../src/trail/trail.ts";
import { blobsNamedBy } from "../../src/trail/verify.ts";

const Arguments = z.tuple([z.string(), z.string(), z.string(), z.coerce.number()]);
const [from, original, to, copies] = Arguments.parse(process.argv.slice(2));

const source = await openTrail(from, {});
const records = await source.read(original);
const blobs = await Promise.all(
  records.flatMap(({ event }) => blobsNamedBy(event)).map((name) => source.getBlob(name)),
);
const trail = await openTrail(to, process.env);
// Connecting is not timed, or it would hide how the appends grow.
for (const blob of blobs) await trail.putBlob(blob);

const started = performance.now();
for (let copy = 0; copy < copies; copy++) {
  let tip: Tip = { task: `copy-${copy}`, repository: "bench" };
  for (const { event } of records) tip = (await trail.append(tip, event)) ?? tip;
}
console.log((performance.now() - started) / 1000);
await Promise.all([source.close(), trail.close()]);
