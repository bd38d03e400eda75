import type { Grammar } from "../syntax/grammar.ts";
import type { Asides } from "./parts/asides.ts";
import type { Bodies } from "./parts/bodies.ts";
import type { Cheats } from "./parts/cheats.ts";
import type { Definitions } from "./parts/definitions.ts";
import type { Errors } from "./parts/errors.ts";
import type { Flows } from "./parts/flows.ts";
import type { Imports } from "./parts/imports.ts";
import type { InlineTests } from "./parts/inline-tests.ts";
import type { InstallHooks } from "./parts/install-hooks.ts";
import type { ManifestFormat } from "./parts/manifests.ts";
import type { Mutations } from "./parts/mutations.ts";
import type { Paths } from "./parts/paths.ts";
import type { PublicNames } from "./parts/public-names.ts";
import type { RunnerSettings } from "./parts/runner-settings.ts";
import type { Suppressions } from "./parts/suppressions.ts";
import type { TestClaims } from "./parts/test-claims.ts";
import type { TestRuns } from "./parts/test-runs.ts";
import type { Tests } from "./parts/tests.ts";
import type { Usage } from "./parts/usage.ts";

/** All that the gate knows of one language. Where a part is absent, the rules that need it have nothing to read. */
export interface Language {
  name: string;
  grammar: Grammar;
  /** The kinds of node that hold a string of several lines. */
  multilineStrings?: string[];
  manifests?: ManifestFormat[];
  runnerSettings?: RunnerSettings;
  suppressions?: Suppressions;
  testRuns?: TestRuns;
  definitions?: Definitions;
  usage?: Usage;
  imports?: Imports;
  publicNames?: PublicNames;
  testClaims?: TestClaims;
  asides?: Asides;
  cheats?: Cheats;
  bodies?: Bodies;
  errors?: Errors;
  paths: Paths;
  mutations?: Mutations;
  flows?: Flows;
  installHooks?: InstallHooks;
  tests?: Tests;
  inlineTests?: InlineTests;
}
