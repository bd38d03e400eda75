import type { Run } from "../../gate/schema/evidence.ts";
import type { Toolchain } from "../ecosystems/ecosystem.ts";

/** Where tests did not start or load, says that they lacked the version which the project prefers. */
export function withShortfall(run: Run, toolchains: Toolchain[]): Run {
  const shortfall = toolchains.find((each) => each.shortfall)?.shortfall;
  if (!shortfall) return run;
  const { trouble } = run;
  const [summary] = shortfall.error.split("\n");
  const mayBeTheCause = trouble?.kind === "install" || trouble?.kind === "report";
  return {
    ...run,
    trouble: mayBeTheCause
      ? {
          ...trouble,
          error: `${shortfall.error}\n${trouble.error}`,
          remedy: `${shortfall.remedy} Otherwise: ${trouble.remedy}`,
        }
      : trouble,
    tests: run.tests.map((test) =>
      test.status === "broken" ? { ...test, message: `${test.message ?? ""}\n${summary}`.trim() } : test,
    ),
  };
}
