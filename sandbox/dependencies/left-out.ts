import { join } from "node:path";
import type { Run } from "../../gate/schema/evidence.ts";
import { readWithin } from "../isolation/confined.ts";
import type { Layer } from "./layer.ts";

/** In $HOME. An install that goes on without packages which do not build here lists them in it, one a line. */
export const LEFT_OUT_FILE = ".assay-left-out";
const MOST_NAMES = 20;

export async function leftOutOf(layer: Layer | null): Promise<Pick<Run, "leftOut">> {
  const text = layer && (await readWithin(join(layer.folder, "home"), LEFT_OUT_FILE));
  const leftOut = text?.match(/^\S{1,200}$/gm)?.slice(0, MOST_NAMES);
  return leftOut ? { leftOut } : {};
}
