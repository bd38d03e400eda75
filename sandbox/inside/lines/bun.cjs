// Bun runs all files in one process, so what runs outside a test, as a module loads, may matter to any of them.
const { afterEach, beforeEach } = require("bun:test");
require("./preload.cjs");

const { env } = process;
// Some versions keep the first file's name for all the others, so a name counts only once it has changed.
let first;
beforeEach(() => {
  first ??= Bun.main;
  env.ASSAY_TEST = Bun.main === first ? "" : JSON.stringify([Bun.main]);
});
afterEach(() => {
  env.ASSAY_TEST = "";
});
