import type { TestOutcome } from "../../facts/outcomes/outcomes.ts";
import { isMostlyRedOnBothSides } from "../../facts/outcomes/suite-health.ts";
import { missingServiceIn } from "../../syntax/output.ts";

const NO_NETWORK =
  /\b(ENOTFOUND|EAI_AGAIN|ENETUNREACH|UnknownHostException|network is unreachable|failure in name resolution|no such host|failed to lookup address)\b/i;

const isOutOfReach = (message = ""): boolean => NO_NETWORK.test(message) || missingServiceIn(message) !== undefined;

/** A test that never passed here may fail for something that the sandbox lacks, which is not the author's fault. */
export const mayBeTheSandbox = (test: TestOutcome): boolean =>
  test.conclusion === "new-failing" &&
  (test.suite.missing !== undefined || isMostlyRedOnBothSides(test.suite) || isOutOfReach(test.head.message));
