import type { TestResult } from "../../../gate/schema/evidence.ts";
import { type GoDeclaration, parseGoEvents } from "../../reports/go-events.ts";

/** With `-test.v=test2json`, this character opens each of the testing package's own lines. */
const FRAME = "\x16";
const NOTICE = /^\s*(?:===|---) (RUN|CONT|NAME|PAUSE|PASS|FAIL|SKIP|PACKAGE|EXIT):? *(\S*)/;
const DEATH = /^(panic|fatal error): /;

interface Section {
  importPath: string;
  start: number;
  events: { Action: string; Test?: string; Output?: string }[];
  /** From each offset on, the top-level tests that were running. */
  turns: { start: number; running: string[] }[];
}

export interface TestLog {
  results: TestResult[];
  /** The ids of the tests that were running when the log was this long. A negative length stands for a whole package. */
  runningAt(length: number): Set<string>;
}

export const packageLine = (importPath: string): string => `${FRAME}=== PACKAGE ${importPath}`;
export const EXIT_LINE = `${FRAME}=== EXIT`;

const topLevel = (name: string): string => name.split("/")[0] ?? "";
const withParents = (name: string): string[] => name.split("/").map((_, end, all) => all.slice(0, end + 1).join("/"));

/** Reads what test binaries printed, each line after its offset in bytes and a colon. */
export function readTestLog(text: string, declarations: GoDeclaration[]): TestLog {
  const sections = sectionsOf(text).map((section) => {
    const events = section.events.map((event) => JSON.stringify({ ...event, Package: section.importPath }));
    return { ...section, results: parseGoEvents(events.join("\n"), declarations, "") };
  });
  return {
    results: sections.flatMap(({ results }) => results),
    runningAt(length) {
      const { results = [], turns = [] } = sections.findLast(({ start }) => start < Math.abs(length)) ?? {};
      const running = turns.findLast(({ start }) => start < length)?.running ?? [];
      const own = results.filter(({ title }) => running.length === 0 || running.includes(topLevel(title)));
      return new Set(own.map(({ id }) => id));
    },
  };
}

function sectionsOf(text: string): Section[] {
  const sections: Section[] = [];
  const running = new Set<string>();
  let current = "";
  for (const row of text.split("\n")) {
    const start = Number.parseInt(row, 10);
    const [output = "", framed = ""] = row.slice(row.indexOf(":") + 1).split(FRAME);
    const [, notice, name = ""] = framed.match(NOTICE) ?? [];
    if (notice === "PACKAGE") {
      sections.push({ importPath: name, start, events: [], turns: [] });
      running.clear();
      current = "";
    }
    const { events = [], turns = [] } = sections.at(-1) ?? {};
    // A test that fails for its subtest's crash, or that is cut short by another's, has not noticed a value either.
    if (DEATH.test(output))
      for (const Test of new Set(events.map((event) => event.Test)))
        events.unshift({ Action: "output", Test, Output: `${output}\n` });
    else if (output)
      for (const Test of withParents(current)) events.push({ Action: "output", Test, Output: `${output}\n` });
    if (!notice || notice === "PACKAGE") continue;
    if (notice === "EXIT") {
      events.push({ Action: name === "0" ? "pass" : "fail" });
      continue;
    }
    current = name;
    if (notice === "NAME") continue;
    events.push({ Action: notice.toLowerCase(), Test: name });
    if (notice === "RUN" || notice === "CONT") running.add(topLevel(name));
    else running.delete(name);
    turns.push({ start, running: [...running] });
  }
  return sections;
}
