import { randomUUID } from "node:crypto";
import { mkdir, rename, rm, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import pLimit from "p-limit";
import * as z from "zod";
import { TIMEOUT_MS } from "./command.ts";
import { authorization, type FetchRequest } from "./fetch.ts";
import { isLfsObject, type LfsObject, lfsPath } from "./lfs.ts";

const MEDIA_TYPE = "application/vnd.git-lfs+json";
const BATCH_SIZE = 100;
const DOWNLOADS_AT_ONCE = 4;

const Download = z.object({
  href: z.url({ protocol: /^https?$/ }),
  header: z.record(z.string(), z.string()).nullish(),
});
const Batch = z.object({
  objects: z.array(
    z.object({
      oid: z.string(),
      actions: z.object({ download: Download.optional() }).nullish(),
      error: z.object({ message: z.string() }).nullish(),
    }),
  ),
});

/** By the batch API of the repository's own host, whatever `.lfsconfig` says. Only that request carries the token. */
export async function downloadLfs(
  { url, token }: Pick<FetchRequest, "url" | "token">,
  objects: LfsObject[],
  gitDirectory: string,
): Promise<void> {
  const failures: unknown[] = [];
  for (let start = 0; start < objects.length; start += BATCH_SIZE) {
    const asked = objects.slice(start, start + BATCH_SIZE).map(({ oid, size }) => ({ oid, size }));
    const response = await request(`${url}/info/lfs/objects/batch`, {
      method: "POST",
      redirect: token ? "error" : "follow",
      headers: {
        accept: MEDIA_TYPE,
        "content-type": MEDIA_TYPE,
        ...(token && { authorization: authorization(token) }),
      },
      body: JSON.stringify({ operation: "download", transfers: ["basic"], objects: asked }),
    });
    const answers = Batch.parse(await response.json()).objects;
    await pLimit(DOWNLOADS_AT_ONCE).map(asked, async (object) => {
      const { actions, error } = answers.find(({ oid }) => oid === object.oid) ?? {};
      if (!actions?.download) failures.push(new Error(error?.message ?? "the LFS server does not offer it"));
      else await save(actions.download, object, lfsPath(gitDirectory, object)).catch((cause) => failures.push(cause));
    });
  }
  if (failures.length > 0) throw failures[0];
}

async function request(url: string, options: RequestInit): Promise<Response> {
  const response = await fetch(url, { ...options, signal: AbortSignal.timeout(TIMEOUT_MS) });
  if (!response.ok) throw new Error(`the LFS server answered ${response.status}`);
  return response;
}

async function save({ href, header }: z.infer<typeof Download>, object: LfsObject, file: string): Promise<void> {
  const { body } = await request(href, { headers: header ?? {} });
  const draft = `${file}-${randomUUID()}`;
  async function* chunks(): AsyncIterable<Uint8Array> {
    let left = object.size;
    for await (const chunk of body ?? []) {
      left -= chunk.length;
      if (left < 0) throw new Error("it is larger than its pointer says");
      yield chunk;
    }
  }
  await mkdir(dirname(file), { recursive: true });
  try {
    await writeFile(draft, chunks());
    if (!(await isLfsObject(draft, object))) throw new Error("the LFS server sent other content");
    await rename(draft, file);
  } finally {
    await rm(draft, { force: true });
  }
}
