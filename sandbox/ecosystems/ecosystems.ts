import type { Ecosystem } from "./ecosystem.ts";
import { go } from "./go/go.ts";
import { gradle } from "./java/gradle/gradle.ts";
import { java } from "./java/java.ts";
import { javascript } from "./javascript/javascript.ts";
import { python } from "./python/python.ts";
import { rust } from "./rust/rust.ts";

export const ECOSYSTEMS: Ecosystem[] = [javascript, java, python, go, rust, gradle];
