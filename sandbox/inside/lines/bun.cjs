// Bun runs all files in one process, so what runs outside a test, as a module loads, may matter to any of them.
const { afterEach, beforeEach } = require("bun:test");
require("./preload.cjs");

const { env } = process;
beforeEach(() => {
  env.ASSAY_TEST = JSON.stringify([Bun.main]);
});
afterEach(() => {
  env.ASSAY_TEST = "";
});
