import { writeFileSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { rust } from "../../sandbox/ecosystems/rust/rust.ts";
import { parseLibtest } from "../../sandbox/reports/libtest.ts";
import { scratchFolder } from "../support/repository.ts";
import { sandboxed, statuses } from "./gathering.ts";

const installed = await rust.toolchain(process.env).catch(() => null);
if (!installed) console.warn("Rust is not installed: its sandbox tests are skipped.");

const crate = (name, more = "") => `[package]\nname = "${name}"\nversion = "0.1.0"\nedition = "2021"\n${more}`;

describe.skipIf(!installed)("cargo test", () => {
  // This installs cfg-if from crates.io, so that the base's build is cached.
  test("runs a workspace with no lock file, and never the base's compiled code", async () => {
    const sum = (operator, gap) => `${gap}/// \`\`\`\n/// adder::sum::sum(1, 0);\n/// \`\`\`
pub fn sum(a: i32, b: i32) -> i32 { a ${operator} b }
#[cfg(test)] mod tests {
  #[test] #[should_panic] fn panics() { panic!() }
  #[test] #[ignore = "slow"] fn off() {}
}\n`;
    const { suite } = await sandboxed({
      "Cargo.toml": '[workspace]\nmembers = ["crates/*"]\nresolver = "2"\n',
      "rust-toolchain.toml": '[toolchain]\nchannel = "1.2.3"\n',
      "crates/adder/Cargo.toml": crate("adder", '[dependencies]\ncfg-if = "=1.0.0"\n'),
      "crates/adder/src/lib.rs": "pub mod sum;\n",
      "crates/adder/src/sum.rs": sum("-", ""),
      "crates/user/Cargo.toml": crate("user", '[dependencies]\nadder = { path = "../adder" }\n'),
      "crates/user/src/main.rs": "fn main() {}\n#[test] fn uses() { assert_eq!(adder::sum::sum(1, 2), 3) }\n",
    });
    const result = await suite({
      "crates/adder/src/sum.rs": sum("+", "\n\n"),
      "crates/adder/tests/new.rs": "#[test] fn adds() { assert_eq!(adder::sum::sum(1, 2), 3) }\n",
    });
    const old = {
      "crates/adder/src/lib.rs > sum > tests > panics": "passed",
      "crates/adder/src/lib.rs > sum > tests > off": "skipped",
      "doctests of crates/adder/src/lib.rs > crates/adder/src/sum.rs > sum::sum doctest": "passed",
    };
    const [adds, uses] = ["crates/adder/tests/new.rs > adds", "crates/user/src/main.rs > uses"];
    expect(result.head[0].trouble).toBeNull();
    expect(result).toMatchObject({ root: ".", canary: "reported-failing" });
    expect(statuses(result.base[0])).toEqual({ ...old, [uses]: "failed" });
    expect(result.head.map(statuses)).toEqual([
      { ...old, [uses]: "passed", [adds]: "passed" },
      { [adds]: "passed" },
      { [adds]: "passed" },
    ]);
    expect(result.head[0].tests.find(({ title }) => title === "panics").file).toBe("crates/adder/src/sum.rs");
    expect(result.headTestsOnBase[0].tests).toMatchObject([
      { id: adds, status: "failed", message: expect.stringContaining("left: -1") },
    ]);
  }, 120_000);

  test("a target that does not compile or exits early is red, and hides no other", async () => {
    const { suite } = await sandboxed({
      "Cargo.toml": crate("sample"),
      "src/lib.rs": "mod inner;\n#[test] fn outer() {}\n",
      "src/inner.rs": "#[test] fn inner() {}\n",
      "tests/broken.rs": "#[test] fn never() { absent() }\n",
      "tests/exits.rs": "#[test] fn exits() { std::process::exit(0) }\n",
    });
    const plan = { changedTests: ["src/inner.rs"] };
    const result = await suite({ "src/inner.rs": "#[test] fn inner() { }\n" }, { plan });
    const [whole, repeat] = result.head;
    expect(statuses(whole)).toMatchObject({
      "src/lib.rs > outer": "passed",
      "src/lib.rs > inner > inner": "passed",
      "tests/broken.rs": "broken",
      "tests/exits.rs": "broken",
    });
    expect(whole.tests.find(({ id }) => id === "tests/broken.rs").message).toContain("absent");
    expect(statuses(repeat)).toEqual({ "src/lib.rs > inner > inner": "passed" });
    expect(result.canary).toBe("reported-failing");
  }, 120_000);

  test("a library that does not compile breaks the targets that use it", async () => {
    const { suite } = await sandboxed({
      "Cargo.toml": crate("sample"),
      "src/lib.rs": "",
      "tests/old.rs": "#[test] fn old() {}\n",
    });
    const [whole] = (await suite({ "src/lib.rs": "fn oops(" })).head;
    expect(statuses(whole)).toEqual({ "src/lib.rs": "broken", "tests/old.rs": "broken" });
  }, 120_000);
});

test("the operator's mirror keeps its token outside the sandbox", async () => {
  const CARGO_HOME = scratchFolder();
  const config =
    '[source.crates-io]\nreplace-with = "own"\n[registries.own]\nindex = "sparse+https://example.invalid/cargo/index/"';
  writeFileSync(join(CARGO_HOME, "config.toml"), config);
  writeFileSync(join(CARGO_HOME, "credentials.toml"), '[registries.own]\ntoken = "Bearer sample"');
  const [mirror] = (await rust.registries({ CARGO_HOME })).mirrors;
  expect(mirror).toMatchObject({ url: "https://example.invalid/cargo/", authorization: "Bearer sample" });
  expect(mirror.env("local/")).toEqual({ ASSAY_CARGO_MIRROR: "sparse+local/index/" });
});

describe("the report", () => {
  const HEADING = "     Running tests/a.rs (target/debug/deps/a-1)\n\nrunning 2 tests\n";
  const summary = (passed, failed) =>
    `\ntest result: ${failed ? "FAILED" : "ok"}. ${passed} passed; ${failed} failed; 0 ignored\n`;

  test("is not changed by what a failed test printed", async () => {
    const lines = fc.array(
      fc.constantFrom("test b ... ok", "test c ... ok", "running 1 test", "failures:", "", "    a"),
    );
    const property = fc.property(lines, (printed) => {
      const failures = `\nfailures:\n\n---- b stdout ----\n${printed.join("\n")}\n\nfailures:\n    b\n`;
      const [{ tests, ending }] = parseLibtest(
        `${HEADING}test a ... ok\ntest b ... FAILED\n${failures}${summary(1, 1)}`,
      );
      expect([ending, ...tests.map(({ name, status }) => `${name} ${status}`)]).toEqual([
        "whole",
        "a passed",
        "b failed",
      ]);
    });
    await fc.assert(property, { seed: 1 });
  });

  test("survives a child process that prints in the middle of a line", () => {
    const [{ tests }] = parseLibtest(`${HEADING}test a ... noise\nok\nnoisetest b ... ok\n${summary(2, 0)}`);
    expect(tests.map(({ status }) => status)).toEqual(["passed", "passed"]);
  });

  test("is refused if it names more passes than it counts", () => {
    expect(() => parseLibtest(`${HEADING}test a ... ok\ntest b ... ok\n${summary(1, 0)}`)).toThrow("add up");
  });
});
