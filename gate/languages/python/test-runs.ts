import type { TestRuns } from "../parts/test-runs.ts";
import { grammar } from "./grammar.ts";

export const testRuns: TestRuns = {
  runsChosenTests: true,
  runConditions: grammar.query({
    rule: {
      any: [
        ...["sys.platform", "sys.version_info", "os.name"].map((pattern) => ({ pattern })),
        { kind: "identifier", regex: "^(skipIf|importorskip)$" },
      ],
    },
    matches: ["if sys.version_info > (3, 12): pass", 'a = pytest.importorskip("a")'],
    ignores: ["# sys.platform", 'a = "os.name"'],
  }),
};
