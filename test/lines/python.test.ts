import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { mutations } from "../../gate/languages/python/mutations.ts";
import { findProgram } from "../../sandbox/ecosystems/programs.ts";
import { INSIDE_FILES } from "../../sandbox/own-files.ts";
import { checkLines, plannedFor } from "../support/lines.ts";
import { scratchFolder } from "../support/repository.ts";

const planned = (text) => plannedFor("fares.py", `${text}\n`);

test.each([
  ["a = 0 < b <= c", 1, "`<=` became `<` in `0 < b <= c`"],
  ["if a and not b: pass", 1, "`not b` was left out"],
  ["a = b.strip()", 1, "`strip()` was left out"],
  ["a = any(b)", 1, "`any` became `all`"],
  ["send(a, strict=strict)", 1, "`strict=strict` was left out"],
  ["send(a)", 1, "`a` gave a wrong value"],
  ["a = [b for b in c if b.ok]", 1, "`b.ok` became `True`"],
  ["def f(a=3): pass", 1, "`3` became `4`"],
  ["a = None", 1, "`None` became a value"],
  ["def f():\n    if a: return None\n    return 1", 2, "`None` became a value"],
  ["for a in b: pass", 1, "`b` was empty"],
  ["total += a", 1, "`+=` became `=` in `total += a`"],
  ["for a in b:\n    if a:\n        continue\n    f()", 3, "`continue` became `break`"],
  ["def f():\n    if a: return\n    g()", 2, "`return` was left out"],
  ["try: f()\nexcept (A, B): pass", 2, "`B` was not caught"],
  ["if a in 'bB': pass", 1, "`B` was left out of `'bB'`"],
  ["if a not in (None, 2): pass", 1, "`None` was left out of `(None, 2)`"],
  ["a = b in {\n  1,\n  2,\n}", 3, "`2` was left out of `{ 1, 2, }`"],
  ["a = b.startswith(('a', 'b'))", 1, "`'b'` was left out of `('a', 'b')`"],
  ["a = b.strip('\\x00\\n')", 1, "`\\x00` was left out of `'\\x00\\n'`"],
  ["a = isinstance(b, (C, D))", 1, "`D` was left out of `(C, D)`"],
  ["a = set('xy')", 1, "`y` was left out of `'xy'`"],
  ["with lock: pass", 1, "`with lock` was left out"],
  ["match a:\n    case [1, b]: pass", 2, "`case [1, b]` never matched"],
])("breaks %j", (text, line, detail) => expect(planned(text).detailsOn(line)).toContain(detail));

test.each([
  '"""Fares."""\nfrom __future__ import annotations\nimport os',
  'if TYPE_CHECKING:\n    A = f("a")',
  '__all__ = ["a"]\nT = TypeVar("T")\nPair = tuple[int, int]',
  'class A(B, total=False):\n    a: Literal["a", 1]\n    def f(self, a: "A" = None) -> "B": ...',
  'logger.info("took %d", n + 1)',
  'logger.info(a.strip("ab"), a in "ab")',
  "MISSING = object()\nROWS_TYPE = List[int]",
  "def f():\n    pass\n    return",
])("finds no logic in %j", (text) => expect(planned(text).lines).toEqual([]));

test("does not ask a test to tell two values of one type apart by their type", () => {
  expect(planned("if isinstance(a, B): pass").detailsOn(1)).toEqual([
    "`isinstance(a, B)` became `True`",
    "`isinstance(a, B)` became `False`",
  ]);
});

test("leaves the wording of an error alone", () => {
  expect(planned('raise Refused(f"bad {a}")').detailsOn(1)).toEqual(['`raise Refused(f"bad {a}")` was left out']);
});

test.each([
  ["assert 1 == 2", ""],
  ["AssertionError: TypeError not raised", ""],
  ["Failed: DID NOT RAISE <class 'TypeError'>", ""],
  ["TypeError: no\nAssertionError: Regex pattern did not match.", "thrown"],
  ["fares.Refused: too young", "thrown"],
  ["IndexError: list index out of range", "crash thrown"],
  ["AttributeError: 'NoneType' object has no attribute 'age'", "crash thrown"],
  ["AttributeError: module 'fares' has no attribute 'half'", "crash thrown missingName"],
  ["TypeError: fare() got an unexpected keyword argument 'zone'", "crash thrown missingName"],
])("reads the message %j", (message, kinds) => {
  expect(["crash", "thrown", "missingName"].filter((kind) => mutations[kind].test(message)).join(" ")).toBe(kinds);
});

const AWKWARD = `#!/usr/bin/env python3
"""Awkward."""
from __future__ import annotations
import asyncio, enum
class Zone(enum.Enum):
\tNEAR = 1; FAR = 2
class Box:
\t__size = 2
\tsizes = [n * 2 for n in range(__size) if n]
\tdef grow(self, by=1):
\t\tself.__size += by
\t\tif by < 0: raise ValueError("no")
\t\telse: self.last = by
\t\treturn[self.__size, *self.sizes.copy()]
def odd(items):
\tfor item in items:
\t\tif not item % 2:
\t\t\tcontinue
\t\tif (half := item // 2) > 3: break
\t\tgot = yield half, item
\t\tyield
async def later(a):
\tawait asyncio.sleep(0)
\treturn await asyncio.sleep(0, result=a) or -1
a, (b, c) = d = 1, (2, 3)
del (b, c)
print([f.__name__ for f in [odd, later]], a in {1, 2}, "x" not in r'\\'y', f"{'ab'.strip('ac')}", isinstance(a, (int, str)))
print(Box().grow(), list(odd(range(12))), asyncio.run(later(0)), list(Zone), __doc__, dict(self=a, id=a))
print(f"{a=} {a + 1!r:>{a}} {'x'.upper()}" 'y', sum(n for n in d[1]), sorted(globals()))
`;

describe.skipIf(!findProgram("python3", process.env))("on the real toolchain", () => {
  test.each(["\n", "\r\n"])("wraps that are switched off change nothing, with line ends of %j", (ending) => {
    const folder = scratchFolder();
    const output = (text) => {
      writeFileSync(join(folder, "a.py"), text);
      return execFileSync("python3", ["-Werror", join(folder, "a.py")]).toString();
    };
    const text = AWKWARD.replaceAll("\n", ending);
    expect(output(planned(text).instrumented({ ASSAY_TOOLS: INSIDE_FILES, ASSAY_LINES: folder }))).toBe(output(text));
    expect(readFileSync(join(folder, "hits"), "utf8").split("\n").length).toBeGreaterThan(50);
  });

  const OLD = "def fare(age):\n    return 200\n\n\ndef tax():\n    return 10 + 10\n";
  const NEW = `SENIOR = 50
def fare(age):
    if age < 6:
        return 0
    if age == 99:
        return age * 2
    if age == 70:
        return SENIOR
    return 200


def tax():
    return 20


def stops():
    left = 4
    while left:
        left -= 2
    return 7
def night():
    return 300
def shared():
    return 9
import functools
@functools.lru_cache()
def remembered():
    return 5
`;
  const CACHED = `import re
RATES = {}
def rate(zone):
    if zone not in RATES:
        RATES[zone] = 3
    return RATES[zone]
class Table:
    def reset(self):
        self.known = None
    def size(self):
        if not getattr(self, "known", None):
            self.known = 4
        return self.known
TABLE = Table()

def is_yes(answer):
    return answer in "yY"
STEPS = [
    str,
    abs,
]
WORD = re.compile(
    "a")
KIND = int
`;
  const CHILD = `subprocess.check_output([sys.executable, "-c", "import sys; sys.path += ['src']; import fares; print(fares.night())"], env={})`;
  const testFile = (...checks) =>
    [
      "import subprocess, sys, unittest, fares",
      "class TestFares(unittest.TestCase):",
      "    @classmethod",
      "    def setUpClass(cls): cls.shared = getattr(fares, 'shared', int)()",
      ...["fares.fare(30), 200", "fares.tax(), 20", ...checks].map(
        (check, index) => `    def test_${index}(self): self.assertEqual(${check})`,
      ),
      "",
    ].join("\n");

  describe.each([
    ["pytest", { "pytest.ini": "[pytest]\naddopts = -n 2 --lf\n", "requirements.txt": "pytest-xdist\n" }],
    // A thread that an import starts does not survive a fork.
    [
      "unittest",
      {
        "tests/__init__.py": "import threading\nthreading.Thread(target=threading.Event().wait, daemon=True).start()\n",
      },
    ],
  ])("%s", (_, settings) => {
    test("maps a patch, and finds a later test hollow", async () => {
      const checks = [
        "fares.fare(2), 0",
        "fares.fare(70), 50",
        "fares.stops(), 7",
        `int(${CHILD}), 300`,
        "self.shared, 9",
        "type(fares.remembered()), int",
        "fares.remembered(), 5",
      ];
      const { map, details, holds, sample, check } = await checkLines(
        { ...settings, "src/fares.py": OLD, "tests/test_fares.py": testFile() },
        { "src/fares.py": NEW, "tests/test_fares.py": testFile(...checks) },
      );
      const on = (...lines) => lines.map((line) => map[`src/fares.py:${line}`]).join(" ");
      expect(holds).toEqual([]);
      expect(on(1, 3, 4, 6, 8), JSON.stringify(details)).toBe("pinned loose pinned unrun pinned");
      expect(on(17, 20, 22, 24, 28)).toBe("unknown pinned pinned pinned pinned");
      expect(details["src/fares.py:17"]).toContain("hang");

      const refactored = OLD.replace("10 + 10", "20").replace("    return 200", "    if age < 6: return 0\n$&");
      sample.commit({ "src/fares.py": refactored, "tests/test_fares.py": testFile("type(fares.fare(2)), int") });
      const later = await check();
      expect(later.map["src/fares.py:7"]).toBe("same");
      expect(later.holds).toContain("tests/hollow");
    }, 300_000);

    test("sees behind caches that are written by hand, and breaks members, patterns and classes", async () => {
      const checks = [
        "type(fares.rate('a')), int",
        "fares.rate('a'), 3",
        "fares.TABLE.reset() or type(fares.TABLE.size()), int",
        "fares.TABLE.size(), 4",
        "[fares.is_yes(a) for a in 'yn'], [True, False]",
        "[step(1) for step in fares.STEPS], ['1', 1]",
        "bool(fares.WORD.match('a')), True",
        "isinstance(1, fares.KIND), True",
      ];
      const { map, details, holds } = await checkLines(
        { ...settings, "src/fares.py": OLD, "tests/test_fares.py": testFile() },
        { "src/fares.py": CACHED + OLD, "tests/test_fares.py": testFile(...checks) },
      );
      const on = (...lines) => lines.map((line) => map[`src/fares.py:${line}`]).join(" ");
      expect(holds).toEqual([]);
      expect(on(5, 12, 19, 22, 24), JSON.stringify(details)).toBe("pinned pinned pinned pinned pinned");
      expect(details["src/fares.py:17"]).toContain("`Y` was left out");
    }, 300_000);
  });
});
