import { open } from "node:fs/promises";
import * as z from "zod";
import { InputError, messageOf } from "../../../gate/schema/errors.ts";
import { visible } from "../../report/quoting.ts";
import { count } from "../../report/wording.ts";
import type { Verification } from "../../trail/chain-check.ts";
import { verifyExport } from "../../trail/export.ts";
import { findSigner } from "../../trail/keys.ts";
import { parseOrNull, verifyTrail } from "../../trail/verify.ts";
import { type CommonOptions, dataDirectoryOf } from "../options.ts";
import type { Result } from "../result.ts";
import { noEvents, withTrail } from "../with-trail.ts";

const MOST_PROBLEMS_SHOWN = 20;

export async function verify(
  options: CommonOptions & { file?: string; key?: string[]; head?: string[] },
): Promise<Result> {
  const own = findSigner(dataDirectoryOf(options), process.env)?.key;
  const expected = { keys: [...(own ? [own] : []), ...(options.key ?? [])], heads: options.head ?? [] };
  const verification = await (options.file === undefined
    ? withTrail(options, (trail) => verifyTrail(trail, expected))
    : verifyExport(linesOf(options.file), expected));
  if (verification.ok && verification.events === 0) throw new InputError(noEvents(options));
  return { json: verification, text: () => visible(describe(verification)), exitCode: verification.ok ? 0 : 1 };
}

const OneDocument = z.strictObject({ events: z.array(z.unknown()) });

/** The lines of an export, made with `--json` or without. */
async function* linesOf(file: string): AsyncIterable<string> {
  const handle = await open(file).catch((error: unknown) => {
    throw new InputError(`cannot read the export: ${messageOf(error)}`);
  });
  for await (const line of handle.readLines()) {
    const document = line.trimStart().startsWith('{"events"')
      ? OneDocument.safeParse(parseOrNull(line.trim())).data
      : undefined;
    yield* document?.events.map((event) => JSON.stringify(event)) ?? [line];
  }
}

function describe({ ok, tasks, events, keys, keysPinned, problems }: Verification): string {
  if (!ok)
    return [
      `The trail fails, with ${count(problems.length, "problem")}:`,
      ...problems.slice(0, MOST_PROBLEMS_SHOWN),
    ].join("\n  ");
  const whole = `${count(events, "event")} of ${count(tasks, "task")} verified.`;
  if (keys.length === 0) return whole;
  return `${whole} Signed by ${keys.join(", ")}${keysPinned ? "." : ", which is not known here: compare it with the operator's, or pass --key."}`;
}
