import { describe, expect, test } from "vitest";
import { rust } from "../../sandbox/ecosystems/rust/rust.ts";
import { checkLines, plannedFor } from "../support/lines.ts";

const installed = await rust.toolchain(process.env).catch(() => null);
const source = (...lines) => `${lines.join("\n")}\n`;
const planned = (...lines) => plannedFor("src/lib.rs", source(...lines));
const inFunction = (line) => planned("fn f() -> T {", line, "}");

test.each([
  [
    "a < b && c",
    ["`c` was left out", "`a < b` was left out", "`<` became `<=` in `a < b`", "`a < b && c` became `false`"],
  ],
  ["save(a)?; Ok(())", ["`save(a)?` was left out"]],
  ["if let Some(a) = b { a.run(); } Ok(())", ["`let Some(a) = b` never matched", "`a.run()` was left out"]],
  ["let Some(a) = b else { return None }; Ok(())", ["`Some(a)` never matched", "`None` gave a wrong value"]],
  ['write!(f, "{}", a - b)', ['`write!(f, "{}", a - b)` was left out', "`-` became `+` in `a - b`"]],
  ["Size { width, ..old }", ["`width` gave a wrong value"]],
  ["Cache::new(limit(a), &b)", ["`Cache::new(limit(a), &b)` gave a wrong value", "`limit(a)` gave a wrong value"]],
  ["todo!()", ["`todo!()` was left out"]],
  ["for a in all {} Ok(())", ["the loop over `all` did nothing"]],
])("breaks %s", (line, details) => {
  expect(inFunction(line).detailsOn(2)).toEqual(details);
});

test("each case of an arm is broken by itself", () => {
  const { detailsOn } = planned("fn f() {", "match c {", "A | B => (),", "_ => stop(),", "}", "}");
  expect(detailsOn(2)).toEqual(["`c` always matched `_`"]);
  expect(detailsOn(3)).toEqual(["`A` was treated as `_`", "`B` was treated as `_`"]);
});

test("a variant becomes another of its enum", () => {
  const { detailsOn } = planned("enum Side { Both(u8), #[cfg(a)] Top, Left, Right }", "fn f() -> Side { Side::Left }");
  expect(detailsOn(2)).toEqual(["`Side::Left` became `Side::Right`"]);
});

test("a raw pointer to a variable is left to the lines that use it", () => {
  const declaration = "let at: *mut Node = &mut **node;";
  expect(planned("fn f() {", declaration, "detach(at);", "}").lines).toEqual([3]);
  expect(planned("fn f() {", declaration, "}").lines).toEqual([2]);
  expect(planned("fn f() {", "let at: *mut Node = node.next;", "detach(at);", "}").lines).toEqual([2, 3]);
});

test("a borrowed literal is switched only where the borrow need not last", () => {
  expect(inFunction("if a.starts_with(&[7]) {} Ok(())").instrumented()).toMatch(/&\[self::__assay::value\(\d, 7\)\]/);
  expect(inFunction("keep(&[7]); Ok(())").instrumented()).toContain("keep(&[7])");
});

test("a constructor's arguments are broken, except mutable borrows", () => {
  const { detailsOn } = planned("fn f(a: &mut A, b: &str) -> T {", "T::new(a, b, C::new())", "}");
  expect(detailsOn(2)).toEqual(["`T::new(a, b, C::new())` gave a wrong value", "`b` gave a wrong value"]);
});

test("a boundary that cannot be met, and a jump after a move, are left alone", () => {
  expect(inFunction("if a != b { return a < b; } Ok(())").detailsOn(2).join()).not.toContain("<=");
  expect(inFunction("if done { keep(&a); return; } Ok(())").detailsOn(2)).toContain("`return` was left out");
  expect(inFunction("if done { keep(a); return; } Ok(())").detailsOn(2)).not.toContain("`return` was left out");
});

test("a statement that must not return is watched, and never left out", () => {
  expect(inFunction("give_back!(a);").instrumented()).toContain("{ self::__assay::value(1, ()); give_back!(a) };");
});

test("declarations, logging, capacities, the wording of errors and inline tests are not logic", () => {
  const { lines, detailsOn } = planned(
    "use std::fmt;",
    "#[repr(align(8))] struct A([u8; 4]);",
    "fn f(n: usize) -> Result<(), E> {",
    '    log::debug!("{}", n + 1);',
    "    let mut all = Vec::with_capacity(n * 2);",
    '    Err(E::new("bad"))',
    "}",
    "#[test] fn t() { f(1 + 1); }",
  );
  expect(lines).toEqual([6]);
  expect(detailsOn(6)).toEqual(['`Err(E::new("bad"))` gave a wrong value']);
});

test("what the compiler works out is on the map, but has no wrap", () => {
  const { lines, instrumented } = planned(
    "const MOST: u8 = 3;",
    "const fn half(n: u8) -> u8 { n / 2 }",
    "macro_rules! twice { ($n:expr) => { $n * 2 } }",
  );
  expect(lines).toEqual([1, 2, 3]);
  expect(instrumented()).not.toContain("__assay::");
});

describe.skipIf(!installed)("cargo test", () => {
  const crate = (edition) => `[package]\nname = "fares"\nversion = "0.1.0"\nedition = "${edition}"\n`;

  test("maps a strict crate in one build, with its doctests, and tells a verdict from a crash", async () => {
    const library = (base, ...rest) =>
      source(
        "#![no_std]",
        "#![forbid(unsafe_code, warnings)]",
        "pub fn base() -> u32 {",
        `${base} }`,
        "// Fares.",
        ...rest,
      );
    const tests = (...cases) => source("#[test] fn adults() { assert_eq!(fares::base(), 200) }", ...cases);
    const { map, details, holds } = await checkLines(
      { "Cargo.toml": crate(2024), "src/lib.rs": library("    100 + 100"), "tests/fares.rs": tests() },
      {
        "src/lib.rs": library(
          "    200",
          "pub fn fare(age: u32) -> Option<u32> {",
          "    if age < 6 {",
          "        return Some(0);",
          "    }",
          "    None",
          "}",
          "pub fn unused(age: u32) -> u32 { age }",
          "/// ```",
          "/// assert_eq!(fares::documented(2), 2);",
          "/// ```",
          "pub fn documented(age: u32) -> u32 { age }",
          "pub fn zone(zones: &[u32], at: usize) -> u32 {",
          "    let index = at;",
          "    zones[index]",
          "}",
          "pub mod inner {",
          "    pub fn found(age: u32) -> Option<u32> { age.checked_sub(age) }",
          "    #[test] fn finds() { found(1).unwrap(); }",
          "}",
        ),
        "tests/fares.rs": tests(
          "#[test] fn infants() { assert_eq!((fares::fare(2), fares::fare(30)), (Some(0), None)) }",
          "#[test] fn zones() { assert_eq!(std::thread::spawn(|| fares::base()).join().unwrap(), fares::zone(&[200], 0)) }",
        ),
      },
    );
    const byLine = Object.fromEntries(Object.entries(map).map(([place, status]) => [place.split(":")[1], status]));
    expect(byLine, JSON.stringify(details)).toEqual({
      4: "same",
      7: "loose",
      8: "pinned",
      10: "pinned",
      12: "unrun",
      16: "pinned",
      18: "unknown",
      19: "pinned",
      22: "pinned",
    });
    expect(details["src/lib.rs:7"]).toContain("`<` became `<=`");
    expect(details["src/lib.rs:18"]).toContain("crash");
    expect(holds).not.toContain("tests/hollow");
  }, 240_000);

  test("gives wrong values to references, defaults and iterators, and switches old forms", async () => {
    const library = (first, second, third, ...rest) =>
      source(
        "#[derive(Debug, Default, PartialEq, Clone, Copy)] pub struct Fare(pub u32);",
        "pub fn total(a: u32) -> u32 {",
        first,
        "    // Then the fee.",
        second,
        "}",
        "pub fn later() -> u32 {",
        third,
        "}",
        ...rest,
      );
    const { map, details } = await checkLines(
      {
        "Cargo.toml": crate(2021),
        "src/lib.rs": library("    let b = a + a;", "    b + 1", "    gone()", "fn gone() -> u32 { 1 }"),
        "tests/fares.rs": "#[test] fn runs() { fares::total(1); }\n",
      },
      {
        "src/lib.rs": library(
          "    let b = 2 * a;",
          "    b + 2",
          "    unimplemented!()",
          "pub fn first<T>(all: &[T]) -> &T { &all[0] }",
          "pub fn copied(fare: &Fare) -> Fare { *fare }",
          "pub fn each(all: &[u32]) -> std::slice::Iter<u32> { all.iter() }",
          "pub fn unchecked(all: &mut [u32]) -> &mut u32 { all.first_mut().unwrap() }",
          "pub fn free(fare: &Fare) -> Fare { *fare }",
        ),
        "tests/new.rs": source(
          "use fares::*;",
          "#[test] fn totals() { assert_eq!(total(3), 8) }",
          '#[test] fn firsts() { assert_eq!(first(&["a"]), &"a") }',
          "#[test] fn copies() { assert_eq!(copied(&Fare(2)), Fare(2)) }",
          "#[test] fn sums() { assert_eq!(each(&[1, 2]).sum::<u32>(), 3) }",
          "#[test] fn borrows() { unchecked(&mut [1]); }",
          "#[test] fn frees() { assert_eq!(free(&Fare(0)), Fare(0)) }",
        ),
      },
    );
    const byLine = Object.fromEntries(Object.entries(map).map(([place, status]) => [place.split(":")[1], status]));
    expect(byLine, JSON.stringify(details)).toEqual({
      3: "same",
      5: "pinned",
      8: "unrun",
      10: "pinned",
      11: "pinned",
      12: "pinned",
      13: "loose",
      14: "unknown",
    });
  }, 240_000);

  test("a test that asserts nothing of the value is hollow, and a wrap that does not compile is dropped", async () => {
    const main = (...body) => source("use std::time::*;", "fn main() {", ...body, "}");
    const runs =
      '#[test] fn runs() { assert!(std::process::Command::new(env!("CARGO_BIN_EXE_fares")).env_clear().output().unwrap().status.success()) }\n';
    const { map, holds } = await checkLines(
      { "Cargo.toml": crate(2015), "src/main.rs": main(), "tests/old.rs": "#[test] fn old() {}\n" },
      {
        "src/main.rs": main("    let now = Instant::now();", '    println!("{:?}", now - now);'),
        "tests/new.rs": runs,
      },
    );
    expect(map).toEqual({ "src/main.rs:3": "unknown", "src/main.rs:4": "loose" });
    expect(holds).toContain("tests/hollow");
  }, 240_000);
});
