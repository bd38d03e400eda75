import { expect, test } from "vitest";
import { pnpm } from "../../sandbox/ecosystems/javascript/managers/pnpm.ts";

test.each([
  ["7.9.0", "7"],
  ["8.1.1", "8"],
  ["8.15.4", "8.15.4"],
  ["10.7.0", "10.7.0"],
])("a project that pins pnpm %s installs with %s", async (pinned, used) => {
  const command = await pnpm.installCommand({ read: async () => null }, ".", { packageManager: `pnpm@${pinned}` });
  expect(command).toContain(` pnpm@${used} &&`);
});
