import { join } from "node:path";
import { InputError } from "../../gate/schema/errors.ts";
import { Sandbox } from "../../sandbox/sandbox.ts";

/** Without a sandbox every patch would be held, which would look like a gate that lets nothing through. */
export async function workingSandbox(dataDirectory: string): Promise<Sandbox> {
  const sandbox = new Sandbox({ cacheDirectory: join(dataDirectory, "cache"), isolate: true });
  const trouble = await sandbox.selfTest();
  if (trouble) throw new InputError(`${trouble.error} ${trouble.remedy}`);
  return sandbox;
}
