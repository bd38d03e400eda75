import { describe, expect, test } from "vitest";
import { detect } from "../../sandbox/ci/detection/detect.ts";
import { gradle } from "../../sandbox/ecosystems/java/gradle/gradle.ts";
import { findProgram } from "../../sandbox/ecosystems/programs.ts";
import { sandboxed, statuses } from "./gathering.ts";
import { treeOf, workflow } from "./trees.ts";

const installed = findProgram("gradle", process.env) !== null && (await gradle.toolchain(process.env)) !== null;
if (!installed) console.warn("SKIPPED: the Gradle build needs a JDK and gradle on PATH.");

const testClass = (name, imports, body) => `package p;\nimport ${imports};\npublic class ${name} {\n${body}\n}\n`;

const SUM = "core/src/test/java/p/SumTest.java";
const NEW = "core/src/test/java/p/NewTest.java";
const OLD = "old/src/test/java/p/OldTest.java";
const BUILD = {
  "settings.gradle.kts": 'include("core", "old")\ndependencyResolutionManagement { repositories { mavenCentral() } }\n',
  "gradle.properties": "org.gradle.caching=true\norg.gradle.configuration-cache=true\n",
  "core/build.gradle": `plugins { id 'java-library'; id 'jacoco' }
    dependencies {
      testImplementation 'org.junit.jupiter:junit-jupiter:5.10.2'
      testRuntimeOnly 'org.junit.platform:junit-platform-launcher:1.10.2'
    }
    test { useJUnitPlatform(); failFast = true; ignoreFailures = true; finalizedBy jacocoTestReport }`,
  "old/build.gradle": `plugins { id 'java' }
    dependencies { implementation project(':core'); testImplementation 'junit:junit:4.13.2' }`,
  "core/src/main/java/p/Sum.java": "package p;\npublic class Sum { public static int one() { return 1; } }\n",
  [SUM]: testClass(
    "SumTest",
    "org.junit.jupiter.api.*",
    `@Test void fails() { Assertions.fail("<no>"); }
    @Disabled @Test void off() {}
    @org.junit.jupiter.params.ParameterizedTest @org.junit.jupiter.params.provider.ValueSource(ints = {1}) void rows(int n) {}
    @Nested @DisplayName("In words") class Inner { @Test @DisplayName("Deep down") void deep() {} }`,
  ),
  [OLD]: testClass("OldTest", "org.junit.*", "@Test public void adds() { Assert.assertEquals(1, Sum.one()); }"),
};
const RESULTS = {
  [`${SUM} > SumTest > fails`]: "failed",
  [`${SUM} > SumTest > off`]: "skipped",
  [`${SUM} > SumTest > rows(int)[1]`]: "passed",
  [`${SUM} > SumTest > Inner > deep`]: "passed",
  [`${OLD} > OldTest > adds`]: "passed",
};

test.skipIf(!installed)(
  "Gradle runs two projects offline, past a file that does not compile, and runs subsets",
  async () => {
    const { suite } = await sandboxed(BUILD);
    const change = { [NEW]: testClass("NewTest", "org.junit.jupiter.api.*", "@Test void calls() { missing(); }") };
    const mix = { start: "base", take: [], write: {}, files: [OLD] };
    const plan = { changedTests: [], runs: [{ purpose: "head-tests-on-base", mix }] };
    const { root, base, head, headTestsOnBase, canary } = await suite(change, { plan });

    expect(base[0].trouble).toBeNull();
    expect([root, base[0].exitCode, canary]).toEqual([".", 1, "reported-failing"]);
    expect(statuses(base[0])).toEqual(RESULTS);
    expect(statuses(head[0])).toEqual({ ...RESULTS, [NEW]: "broken" });
    expect(headTestsOnBase[0].tests.map(({ file }) => file)).toEqual([OLD]);
  },
  600_000,
);

describe("a Gradle project", () => {
  const isProject = async (files, root, command) => (await gradle.runner(treeOf(files), root, command)) !== null;

  test("is the whole build, unless Maven builds it too or it has no tests", async () => {
    expect(await isProject(BUILD, ".")).toBe(true);
    expect(await isProject(BUILD, "core")).toBe(false);
    expect(await isProject({ "app/build.gradle.kts": "", "app/src/test/kotlin/A.kt": "" }, "app")).toBe(true);
    expect(await isProject({ ...BUILD, "pom.xml": "" }, ".")).toBe(false);
    expect(await isProject({ ...BUILD, "buildSrc/settings.gradle": "" }, "buildSrc")).toBe(false);
  });

  test("takes a command that is one call of Gradle", async () => {
    expect(await isProject(BUILD, ".", "./gradlew check -Pslow")).toBe(true);
    expect(await isProject(BUILD, ".", "./gradlew check | tee log")).toBe(false);
  });

  test("gets its workflow's variables, and never its call", async () => {
    const tree = treeOf({ ...BUILD, ...workflow("- run: APP_MODE=ci ./gradlew build") });
    expect(await detect(tree, ".", gradle)).toMatchObject({
      env: { APP_MODE: "ci" },
      canStandIn: false,
      command: undefined,
    });
  });

  test("says so if it needs Android's tools", async () => {
    const android = { ...BUILD, "build.gradle": "plugins { id 'com.android.library' }" };
    await expect(isProject(android, ".")).rejects.toThrow(/Gradle.*Android SDK/);
  });
});

describe("Gradle's results", () => {
  const KOTLIN = "src/test/kotlin/p/All.kt";
  const tree = treeOf({ "build.gradle": "", [KOTLIN]: "class OneTest {}" });
  const failure = (reason) => `FAILURE: Build failed.\n\n* What went wrong:\nA task failed.\n> ${reason}\n\n* Try:\n`;
  const read = async (log, cases = "") => {
    const left = {
      "gradle.log": log,
      "modules.txt": "/tree\n",
      "reports/0/TEST-*.xml": `<testsuite name="">${cases}</testsuite>`,
    };
    const pathOf = (path) => path.replace(/^\/tree\/?/, "");
    const run = { exitCode: 1, stdout: log, output: log, pathOf, reports: async (_, glob) => [left[glob]] };
    return (await gradle.runner(tree, ".")).invocation(null, tree).read(run);
  };

  test("find a class in a file of another name, and take a failed set-up for all of it", async () => {
    const cases = '<testcase classname="p.OneTest" name="initializationError"><failure message="no"/></testcase>';
    expect(await read(failure("There were failing tests."), cases)).toMatchObject([
      { id: `${KOTLIN} > OneTest`, status: "broken" },
    ]);
  });

  test("have a Kotlin file that does not compile as broken", async () => {
    const log = `e: file:///tree/${KOTLIN}:3:5 Unresolved reference 'x'.\n${failure("Compilation error.")}`;
    expect(await read(log)).toMatchObject([{ file: KOTLIN, status: "broken", message: "Unresolved reference 'x'." }]);
  });

  test.each([
    failure("Process 'Gradle Test Executor 1' finished with non-zero exit value 3"),
    failure("Compilation failed; see the compiler output below."),
    "Killed",
  ])("are none after %j", (log) =>
    expect(read(log, '<testcase classname="p.OneTest" name="a"/>')).rejects.toThrow("Gradle"),
  );
});
