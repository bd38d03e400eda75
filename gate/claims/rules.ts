import type { Rule } from "../rule.ts";
import { apiChange } from "./rules/api-change.ts";
import { brokenBlock } from "./rules/broken-block.ts";
import { doubtful } from "./rules/doubtful.ts";
import { fabricated } from "./rules/fabricated.ts";
import { failingChecks } from "./rules/failing-checks.ts";
import { failingTests } from "./rules/failing-tests.ts";
import { objection } from "./rules/objection.ts";
import { phantomChange } from "./rules/phantom-change.ts";
import { refuted } from "./rules/refuted.ts";
import { testCount } from "./rules/test-count.ts";
import { unchecked } from "./rules/unchecked.ts";
import { widerChange } from "./rules/wider-change.ts";

export const rules: Rule[] = [
  fabricated,
  refuted,
  doubtful,
  brokenBlock,
  objection,
  failingTests,
  failingChecks,
  apiChange,
  testCount,
  phantomChange,
  widerChange,
  unchecked,
];
