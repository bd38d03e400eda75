import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { findProgram } from "../../sandbox/ecosystems/programs.ts";
import { INSIDE_FILES } from "../../sandbox/own-files.ts";
import { scratchFolder } from "../support/repository.ts";

const python = findProgram("python3", process.env);

const PROGRAM = `import sys, assay_bytecode
assay_bytecode.serve_imports()
sys.addaudithook(lambda event, args: event == "compile" and print("compiled", end=" "))
import sample
print(sample.VALUE)`;

/** Returns what imports a module of this text, and tells whether it was compiled, and its value. */
function importer() {
  const [HOME, ASSAY_TREE] = [scratchFolder(), scratchFolder()];
  const env = { ...process.env, HOME, ASSAY_TREE, PYTHONPATH: `${ASSAY_TREE}:${join(INSIDE_FILES, "python")}` };
  return (source, more = {}) => {
    writeFileSync(join(ASSAY_TREE, "sample.py"), source);
    return execFileSync(python, ["-Bc", PROGRAM], { env: { ...env, ...more }, encoding: "utf8", stdio: "pipe" }).trim();
  };
}
const INSTALL = { ASSAY_FILL_BYTECODE: "1" };

describe.skipIf(!python)("the install's bytecode", () => {
  test("serves only the same source, and no run adds to it", () => {
    const load = importer();
    const seen = [load("VALUE = 1", INSTALL), load("VALUE = 2"), load("VALUE = 2"), load("VALUE = 1")];
    expect(seen).toEqual(["compiled 1", "compiled 2", "compiled 2", "1"]);
  });

  test("leaves working an import hook that compiles by keyword", () => {
    const hook = `from importlib.machinery import SourceFileLoader
class Hook(SourceFileLoader):
    def source_to_code(self, data, path, *, _optimize=-1):
        return super().source_to_code(data=data, path=path, _optimize=_optimize)
exec(Hook("a", "a.py").source_to_code(b"VALUE = 7", "a.py"))`;
    expect(importer()(hook)).toMatch(/ 7$/);
  });

  test("keeps the signature of what it replaces", () => {
    const [own, usual] = ["SourceFileLoader", "SourceLoader"].map(
      (name) => `signature(loaders.${name}.source_to_code)`,
    );
    const source = `from inspect import signature\nimport _frozen_importlib_external as loaders\nVALUE = ${own} == ${usual}`;
    expect(importer()(source)).toMatch(/ True$/);
  });

  test("does not hide the compiler's warning from a run that forbids it", () => {
    const load = importer();
    load("VALUE = len('a') is 1", INSTALL);
    expect(() => load("VALUE = len('a') is 1", { PYTHONWARNINGS: "error" })).toThrow(/SyntaxError/);
  });
});
