import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { python } from "../../sandbox/ecosystems/python/python.ts";
import { toolchainsOf } from "../../sandbox/runs/project.ts";
import { scratchFolder } from "../support/repository.ts";
import { sandboxed } from "./gathering.ts";

/** A pyenv with two versions, whose shim fails. */
function pyenv() {
  const root = join(scratchFolder(), ".pyenv");
  const shim = "#!/bin/sh\necho 'that version is not installed' >&2; exit 1\n";
  const files = {
    "shims/python3": shim,
    version: "3.12\n",
    "versions/3.12/bin/python3": "",
    "versions/3.9/bin/python3": "",
  };
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text, { mode: 0o755 });
  }
  return { PATH: `${join(root, "shims")}:${process.env.PATH}` };
}

test.each([
  [{}, "3.12"],
  [{ PYENV_VERSION: "3.9" }, "3.9"],
])("reads pyenv's choice under %j without starting its shim", async (settings, version) => {
  const toolchain = await python.toolchain({ ...pyenv(), ...settings });
  expect(toolchain.env({ tmp: "/tmp" }).ASSAY_PYTHON).toContain(`/versions/${version}/bin/python3`);
});

test("a shim that fails gives its own error to its own language's projects only", async () => {
  const env = { ...pyenv(), PYENV_VERSION: "2.0" };
  const { suite } = await sandboxed({ "test_a.py": "def test_a(): pass" }, { env });
  expect((await suite({ "a.py": "" })).trouble.error).toContain("that version is not installed");
  expect(await toolchainsOf([python], env)).toEqual([]);
});
