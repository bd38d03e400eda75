import { hash } from "node:crypto";
import { rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import * as z from "zod";
import { messageOf } from "../../../gate/schema/errors.ts";
import { loginIn } from "../../network/mirror.ts";
import type { Order } from "../../runtimes/runtime.ts";
import { runInstaller } from "../../runtimes/sources.ts";
import { formatVersion, includes, versionIn } from "../../runtimes/versions.ts";

const Releases = z.array(z.object({ version: z.string() }));

/** The latest release in the span, from nodejs.org or the mirror that the operator's version managers use. */
export async function downloadNode(order: Order): Promise<string> {
  const { span, folder, env, signal } = order;
  const mirror = new URL(env.NODEJS_ORG_MIRROR || env.NVM_NODEJS_ORG_MIRROR || "https://nodejs.org/dist");
  const authorization = loginIn(mirror);
  const get = async (path: string): Promise<Response> => {
    const url = mirror.origin + join(mirror.pathname, path);
    const answer = await fetch(url, { signal, headers: authorization ? { authorization } : {} }).catch((error) => {
      throw new Error(`${url}: ${messageOf(error.cause ?? error)}`);
    });
    if (!answer.ok) throw new Error(`${url} answers ${answer.status}.`);
    return answer;
  };

  const releases = Releases.parse(await (await get("index.json")).json());
  const versions = releases.flatMap(({ version }) => versionIn(version) ?? []).filter((each) => includes([span], each));
  if (versions.length === 0) throw new Error("There is no such release.");
  const release = `v${formatVersion(Math.max(...versions))}`;
  const name = `node-${release}-${process.platform}-${process.arch}.tar.gz`;
  const sums = await (await get(`${release}/SHASUMS256.txt`)).text();
  const bytes = new Uint8Array(await (await get(`${release}/${name}`)).arrayBuffer());
  if (!sums.includes(`${hash("sha256", bytes)}  ${name}`)) throw new Error(`${name} does not match its checksum.`);

  const archive = join(folder, name);
  await writeFile(archive, bytes);
  await runInstaller("tar", ["-xzf", archive, "-C", folder, "--strip-components=1", "--no-same-owner"], order);
  await rm(archive);
  return join(folder, "bin", "node");
}
