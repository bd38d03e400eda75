import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    // Many tests start git, bubblewrap or a server; the limit only ends a hang.
    testTimeout: 180_000,
    hookTimeout: 180_000,
    // They spend much of their time waiting, so no core is kept back.
    maxWorkers: "150%",
    env: { METADATA_SERVER_DETECTION: "none" },
  },
});
