import * as fc from "fast-check";
import { expect, test } from "vitest";
import { causeIn, remedyIn } from "../../../gate/syntax/output.ts";
import { endOf, logOf } from "../../../sandbox/trouble.ts";

const noise = (lines) => "compiling one more thing\n".repeat(lines);
const traceback = (last) => `Traceback (most recent call last):\n  File "a.py", line 1\n    raise Error\n${last}`;

test.each([
  [`${traceback("KeyError: 'a'")}\n${traceback("app.Misconfigured: no data")}\nbye`, "app.Misconfigured: no data"],
  ["ImportError while loading conftest\nE   OSError: no disk\r\nexit", "E OSError: no disk"],
  ["throw err;\n^\nError: Cannot find module 'x'\n    at y\nNode.js v24", "Error: Cannot find module 'x'"],
  ["npm error code E404\nnpm error 404 Not Found - x\nnpm error A complete log is in y", "npm error 404 Not Found - x"],
  ["   Compiling a\nerror: failed to select a version\nerror: could not compile", "error: failed to select a version"],
  ["[INFO] Building\n[ERROR] Failed to execute goal x\n[ERROR] Re-run Maven", "[ERROR] Failed to execute goal x"],
  ["panic: no config\n\ngoroutine 1 [running]:", "panic: no config"],
  ["  × No solution found\n  ╰─▶ Because a needs b\n      and b is gone", "Because a needs b and b is gone"],
  ["* What went wrong:\nPlugin [id: 'x'] was not found\n\n* Try:\n> Run again", "Plugin [id: 'x'] was not found"],
  [
    "* What went wrong:\nA task failed.\n> Could not resolve all files.\n   > Could not find a:b:1.\n* Try:\n> Run again",
    "Could not find a:b:1.",
  ],
  ["sh: 1: make: not found", "sh: 1: make: not found"],
  ["downloading error-chain\nerror-ex 1.3.2\n0 errors", undefined],
])("the cause in %j", (output, cause) => expect(causeIn(output)).toBe(cause));

test("however much surrounds the cause, it is at the start of what is kept", () => {
  const cause = "FileNotFoundError: no data/app.log";
  const lines = fc.integer({ min: 0, max: 3000 });
  fc.assert(
    fc.property(lines, lines, (before, after) => {
      const kept = endOf(`${noise(before)}${traceback(cause)}\n${noise(after)}`, 1200);
      expect(kept.slice(0, 300)).toContain(cause);
      expect(kept.length).toBeLessThan(1300);
    }),
    { seed: 1, numRuns: 40 },
  );
});

test("a log past its cap keeps both ends, and says what it left out", () => {
  const log = logOf(`first\n${noise(20_000)}last`);
  expect(log).toMatch(/^first\n.*… \d+ characters are left out ….*last$/s);
  expect(log.length).toBeLessThan(251_000);
});

test.each([
  ["Error: connect ECONNREFUSED 127.0.0.1:5432", "`postgres` to `tests.services`"],
  ["ConnectionError: Error 111 connecting to localhost:6379. Connection refused.", "`redis` to `tests.services`"],
  [traceback("KeyError: 'DATABASE_URL'"), "`DATABASE_URL` a value under `tests.env`"],
  ["Error: Missing required environment variable: API_HOST", "`API_HOST`"],
  ["run.sh: 3: APP_MODE: parameter not set", "`APP_MODE`"],
  [traceback("FileNotFoundError: [Errno 2] No such file or directory: 'data/a.log'"), "`tests.before`"],
  [traceback("sqlite3.OperationalError: unable to open database file"), "`tests.before`"],
])("%j names its setting", (output, setting) => expect(remedyIn(output)).toContain(setting));

test.each([
  "Error: connect ECONNREFUSED 127.0.0.1:15432",
  "AssertionError: expected 5432",
  traceback("KeyError: 'name'"),
  "/usr/bin/env: 'ruby': No such file or directory",
  `warning: no such file or directory: cache\n${traceback("TypeError: not a function")}`,
])("%j names none", (output) => expect(remedyIn(output)).toBeUndefined());
