import { InputError } from "../../../gate/schema/errors.ts";
import type { TaskState } from "../../supervisor/state.ts";
import { findSigner } from "../../trail/keys.ts";
import type { Trail } from "../../trail/trail.ts";
import { page } from "../../web/layout.ts";
import { taskPage } from "../../web/task/page.ts";
import { type CommonOptions, dataDirectoryOf } from "../options.ts";
import { writeOut } from "../output.ts";
import type { Result } from "../result.ts";
import { taskIn, withTrail } from "../with-trail.ts";
import { writeNamedFile } from "../write-file.ts";

export function report(
  options: CommonOptions & { html?: boolean; out?: string },
  id: string,
): Promise<Result | undefined> {
  const { html, out, json } = options;
  if (!html) throw new InputError("pass --html for the task's page; `assay trail show` prints a task as text");
  return withTrail(options, async (trail) => {
    const own = findSigner(dataDirectoryOf(options), process.env)?.key;
    const file = await standalonePage(trail, await taskIn(trail, id), own ? [own] : []);
    if (out !== undefined) {
      await writeNamedFile(out, "report", file);
      return { json: { task: id, file: out }, text: () => `Wrote ${out}`, exitCode: 0 };
    }
    // Not redacted again: a pattern could match across the markup, and break it.
    await writeOut(json ? `${JSON.stringify({ task: id, html: file })}\n` : file);
    return undefined;
  });
}

async function standalonePage(trail: Trail, state: TaskState, trustedKeys: string[]): Promise<string> {
  const content = await taskPage({ trail, state, actions: null, trustedKeys });
  return String(await page({ ...content, viewer: null, nav: null, standalone: true }));
}
