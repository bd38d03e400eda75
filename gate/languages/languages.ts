export { go } from "./go/index.ts";
export { java } from "./java/index.ts";
export { javascript } from "./javascript/index.ts";
export { kotlin } from "./kotlin/index.ts";
export { python } from "./python/index.ts";
export { rust } from "./rust/index.ts";
