import { readFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { inHome, prefixOf } from "../../runtimes/installations.ts";
import type { Ask, Runtime } from "../../runtimes/runtime.ts";
import { condaForge } from "../../runtimes/sources.ts";
import { askOf, filesAbove, type Written } from "../../runtimes/version-files.ts";
import { MAJOR } from "../../runtimes/versions.ts";
import { ownJavac } from "./toolchain.ts";

const SETTINGS = [".sdkmanrc", "pom.xml", "build.gradle", "build.gradle.kts"];
/** The compiler's settings, and the property that Spring Boot's parent passes to them. */
const POM_RELEASE = /<(?:maven\.compiler\.(?:release|source|target)|java\.version)>\s*([^<\s]+)/;
const PLUGIN_RELEASE = /maven-compiler-plugin(?:(?!<\/plugin>).)*?<(?:release|source|target)>\s*([^<\s]+)/s;
const GRADLE_TOOLCHAIN = /(?:JavaLanguageVersion\.of|jvmToolchain)\(\s*["']?(\d+)/;
const GRADLE_RELEASE =
  /(?:(?:source|target)Compatibility|options\.release)(?:\.set)?[\s=("']*(?:JavaVersion\.VERSION_)?(\d[\d._]*)/;

/** Java 8 is also called 1.8. */
const withoutOne = (text: string): string => text.replace(/^1[._](?=\d)/, "");

export const javaRuntime: Runtime = {
  name: "java",
  label: "Java",
  program: "bin/javac",
  series: MAJOR,
  oldest: "17",
  usual: "21",
  isLasting: (series) => [8, 11].includes(series / MAJOR) || (series >= 17 * MAJOR && (series / MAJOR) % 4 === 1),
  floating: /^(lts|ea)$/,
  plain: (text) => withoutOne(text.replace(/^([a-z][a-z\d]*-)+/, "")),
  tools: ["java"],
  versionFiles: [".java-version"],
  asksIn: async (tree, root) => (await filesAbove(tree, root, SETTINGS)).flatMap(asksInSettings),
  own: ownJavac,
  installed: (env) => [
    "/usr/lib/jvm/*/bin/javac",
    join(env.SDKMAN_DIR || inHome(env, ".sdkman"), "candidates/java/*/bin/javac"),
    inHome(env, ".jdks/*/bin/javac"),
  ],
  async describe(program) {
    const release = await readFile(join(prefixOf(program), "release"), "utf8");
    return withoutOne(/^JAVA_VERSION="(.*)"/m.exec(release)?.[1] ?? "");
  },
  sources: [condaForge("openjdk")],
};

function asksInSettings({ path, text }: Written): Ask[] {
  if (basename(path) === ".sdkmanrc") return askOf(path, /^\s*java\s*=(.*)/m.exec(text)?.[1], "pin");
  if (basename(path) === "pom.xml") return askOf(path, releaseInPom(text), "required", true);
  const code = text.replace(/^\s*\/\/.*/gm, "");
  return [
    ...askOf(path, GRADLE_TOOLCHAIN.exec(code)?.[1], "pin"),
    ...askOf(path, GRADLE_RELEASE.exec(code)?.[1], "preferred", true),
  ];
}

/** Profiles and executions may compile a part for a later Java, which the rest does not need. */
function releaseInPom(text: string): string | undefined {
  const pom = text.replace(/<!--.*?-->|<(profiles|executions)>.*?<\/\1>/gs, "");
  const value = PLUGIN_RELEASE.exec(pom)?.[1] ?? POM_RELEASE.exec(pom)?.[1];
  const property = value?.match(/^\$\{(.+)\}$/)?.[1];
  return property ? pom.split(`<${property}>`)[1]?.split("<")[0] : value;
}
