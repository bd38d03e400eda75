import type { Language } from "../language.ts";
import { asides } from "./asides.ts";
import { bodies } from "./bodies.ts";
import { cheats } from "./cheats.ts";
import { definitions } from "./definitions.ts";
import { errors } from "./errors.ts";
import { flows } from "./flows.ts";
import { grammar } from "./grammar.ts";
import { imports } from "./imports.ts";
import { inlineTests } from "./inline-tests.ts";
import { installHooks } from "./install-hooks.ts";
import { manifests } from "./manifests.ts";
import { mutations } from "./mutations.ts";
import { paths } from "./paths.ts";
import { publicNames } from "./public-names.ts";
import { runnerSettings } from "./runner-settings.ts";
import { suppressions } from "./suppressions.ts";
import { testClaims } from "./test-claims.ts";
import { testRuns } from "./test-runs.ts";
import { tests } from "./tests.ts";
import { usage } from "./usage.ts";

export const rust: Language = {
  name: "rust",
  grammar,
  multilineStrings: ["raw_string_literal", "string_literal"],
  manifests: [manifests],
  runnerSettings,
  suppressions,
  flows,
  installHooks,
  testRuns,
  definitions,
  usage,
  imports,
  publicNames,
  testClaims,
  asides,
  cheats,
  bodies,
  errors,
  paths,
  inlineTests,
  mutations,
  tests,
};
