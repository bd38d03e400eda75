import { dirname, join, relative } from "node:path/posix";
import picomatch from "picomatch";
import * as z from "zod";
import { messageOf } from "../../../gate/schema/errors.ts";
import type { TreeView } from "../../tree-view.ts";
import { TroubleError } from "../../trouble.ts";

const names = z.array(z.string()).catch([]);
const targets = z
  .array(z.object({ name: z.string().catch(""), path: z.string().optional(), "required-features": names }))
  .catch([]);

const Manifest = z.object({
  package: z.object({ autotests: z.boolean().catch(true) }).optional(),
  workspace: z.object({ members: names, exclude: names }).optional(),
  lib: z.object({ path: z.string().optional() }).optional(),
  test: targets,
  bin: targets,
  example: targets,
  bench: targets,
  dependencies: z.record(z.string(), z.object({ optional: z.boolean() }).catch({ optional: false })).catch({}),
  features: z.record(z.string(), names).catch({}),
});
export type Manifest = z.infer<typeof Manifest>;

export async function manifestAt(tree: TreeView, folder: string): Promise<Manifest | null> {
  const path = join(folder, "Cargo.toml");
  const text = await tree.read(path);
  if (text === null) return null;
  const { parse } = await import("smol-toml");
  try {
    return Manifest.parse(parse(text.trim()));
  } catch (error) {
    const remedy = `Make ${path} a valid manifest.`;
    throw new TroubleError({ kind: "install", error: `${path}: ${messageOf(error)}`, remedy });
  }
}

/** The folder of the workspace that a package is in, or else its own. Cargo refuses one that is neither in nor excluded. */
export async function workspaceOf(tree: TreeView, folder: string): Promise<string> {
  if ((await manifestAt(tree, folder))?.workspace) return folder;
  for (let above = folder; above !== "."; ) {
    above = dirname(above);
    const workspace = (await manifestAt(tree, above))?.workspace;
    if (!workspace) continue;
    const path = relative(above, folder);
    const isListed = workspace.members.some((member) => picomatch.isMatch(path, join(member, ".")));
    const isExcluded = workspace.exclude.some((each) => `${path}/`.startsWith(join(each, "/")));
    if (isListed || !isExcluded) return above;
  }
  return folder;
}
