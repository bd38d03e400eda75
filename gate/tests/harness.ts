import { posix } from "node:path";
import { type AnyFile, roleOf } from "../facts/roles.ts";

const RUNNER_SETTINGS = [
  /^(jest|vitest|playwright|ava|karma)\.(\w+\.)?(config|conf|workspace|projects)\.\w+$/,
  /^\.(mocharc|taprc|nycrc|c8rc|coveragerc)(\.\w+)?$/,
  /^(\.?pytest\.(ini|toml)|tox\.ini|noxfile\.py|nextest\.toml|junit-platform\.properties|testng\.xml|mocha\.opts|maven\.config)$/,
];
const SET_UP =
  /^((jest|vitest|mocha|tests?)[.-]setup|setup-?tests?|global-?(setup|teardown))\.[cm]?[jt]sx?$|^(site|user)customize\.py$/i;
const SHARED_SETTINGS =
  /^(package\.json|pyproject\.toml|setup\.cfg|Cargo\.toml|pom\.xml|(GNU)?[Mm]akefile|[Jj]ustfile|vite\.config\.\w+)$/;

/** A file whose only job is to configure a test runner. */
export const isRunnerSettings = (path: string): boolean =>
  RUNNER_SETTINGS.some((name) => name.test(posix.basename(path)));

/** A file that can configure the runner but has other jobs too, such as a manifest. It belongs to the code's side. */
export const mayHoldRunnerSettings = (path: string): boolean => SHARED_SETTINGS.test(posix.basename(path));

/** What runs or steers tests without being one: helpers, set-up code and runner settings. It travels with the tests. */
export const isHarness = (file: AnyFile): boolean =>
  roleOf(file) === "test-support" || isRunnerSettings(file.path) || SET_UP.test(posix.basename(file.path));
