import { join } from "node:path/posix";
import * as z from "zod";
import { messageOf } from "../../../gate/schema/errors.ts";
import type { TreeView } from "../../tree-view.ts";
import { TroubleError } from "../../trouble.ts";

const packages = z.record(z.string(), z.unknown()).catch({});

const Manifest = z.object({
  name: z.string().catch(""),
  version: z.string().catch(""),
  type: z.string().catch("commonjs"),
  packageManager: z.string().catch(""),
  scripts: z.record(z.string(), z.string().catch("")).catch({}),
  workspaces: z.unknown().optional(),
  dependencies: packages,
  devDependencies: packages,
  optionalDependencies: packages,
  peerDependencies: packages,
});
export type Manifest = z.infer<typeof Manifest>;

export async function manifestAt(tree: TreeView, root: string): Promise<Manifest | null> {
  const path = join(root, "package.json");
  const text = await tree.read(path);
  try {
    return text === null ? null : Manifest.parse(JSON.parse(text.trim()));
  } catch (error) {
    throw new TroubleError({
      kind: "install",
      error: `${path}: ${messageOf(error)}`,
      remedy: `Make ${path} valid JSON.`,
    });
  }
}
