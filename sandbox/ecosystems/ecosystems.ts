import type { Ecosystem } from "./ecosystem.ts";
import { javascript } from "./javascript/javascript.ts";

export const ECOSYSTEMS: Ecosystem[] = [javascript];
