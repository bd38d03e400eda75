import type { TestCase } from "../../facts/test-code/model.ts";
import type { Hit } from "../../rule.ts";

/** Where a hit in a test rests, and the names by which a task can allow it. */
export function inTest(
  test: TestCase,
  { line, quote }: { line: number; quote: string },
  side?: "base",
): Pick<Hit, "span" | "subjects"> {
  return {
    span: { path: test.path, line, quote, ...(side && { side }) },
    subjects: [test.path, test.title, ...test.suites],
  };
}
