import { existsSync, readdirSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { INSIDE_FILES } from "../../own-files.ts";
import type { Choice } from "../../runtimes/runtime.ts";
import type { LoginFile, Toolchain } from "../ecosystem.ts";
import { askProgram, findProgram, identityOf } from "../programs.ts";

/** Maven's JVM lives for seconds, too short for the optimising compiler to pay. Tests run in a JVM of their own. */
const QUICK_START = "-XX:+IgnoreUnrecognizedVMOptions -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Xlog:disable";
/** Unoptimised frames are larger, and javac recurses once for each call of a chain. */
const DEEP_STACK = "-Xss16m";
/** The install compiles it, so a new one needs a new install. */
const EXTENSION = join(INSIDE_FILES, "maven", "TestsOnly.java");
const TRUST_STORE = /-Djavax\.net\.ssl\.trustStore=(\/\S+)/;
/** Not conf/settings.xml, which can hold logins. */
const MAVEN_PARTS = ["bin", "boot", "lib", "conf/logging"];
/** Distributions move the tools' own settings to /etc, and link to them. */
const PACKAGED_SETTINGS = ["/etc/maven/m2.conf", "/etc/maven/logging", "/etc/m2.conf"];

export async function mavenToolchain(env: NodeJS.ProcessEnv, choice?: Choice): Promise<Toolchain | null> {
  const homes = await toolHomes(env, choice);
  if (!homes) return null;
  const { jdk, maven } = homes;
  const { trustOption, paths } = jdkSettings(env, choice);
  const mounts = [jdk, ...MAVEN_PARTS.map((part) => join(maven, part)), ...paths, ...PACKAGED_SETTINGS];
  return {
    identity: [join(jdk, "bin", "javac"), join(maven, "bin", "mvn"), EXTENSION].map(identityOf).join(" "),
    mounts: mounts.filter((path) => !path.startsWith("/usr/")),
    path: () => [join(jdk, "bin"), join(maven, "bin")],
    env: ({ home, tmp }) => ({
      JAVA_HOME: jdk,
      MAVEN_HOME: maven,
      // The JVM reads neither $HOME nor $TMPDIR.
      MAVEN_OPTS: `${QUICK_START} ${DEEP_STACK} -Duser.home=${home} -Djava.io.tmpdir=${tmp} ${trustOption}`,
    }),
  };
}

/** What a JDK reads outside its own folder, and the option that names the operator's trust store. */
export function jdkSettings(env: NodeJS.ProcessEnv, choice?: Choice): { trustOption: string; paths: string[] } {
  const options = `${env.MAVEN_OPTS} ${env.GRADLE_OPTS} ${env.JAVA_TOOL_OPTIONS} ${choice?.program && ownTrust(env)}`;
  const [trustOption = "", trustStore = []] = options.match(TRUST_STORE) ?? [];
  const names = readdirSync("/etc").filter((name) => /^java\b|^crypto-policies$/.test(name));
  return { trustOption, paths: names.map((name) => join("/etc", name)).concat(trustStore) };
}

/** Another JDK does not know the authorities that the operator added to their own. */
function ownTrust(env: NodeJS.ProcessEnv): string {
  const javac = findJavac(env);
  const store = javac && join(homeOf(javac), "lib", "security", "cacerts");
  return store && existsSync(store) ? `-Djavax.net.ssl.trustStore=${realpathSync(store)}` : "";
}

export async function ownJavac(env: NodeJS.ProcessEnv): Promise<string | null> {
  const homes = await toolHomes(env);
  return homes ? join(homes.jdk, "bin", "javac") : findJavac(env);
}

export function findJavac(env: NodeJS.ProcessEnv): string | null {
  const inJavaHome = join(env.JAVA_HOME ?? "", "bin", "javac");
  return env.JAVA_HOME && existsSync(inJavaHome) ? inJavaHome : findProgram("javac", env);
}

export function mavenLoginFiles(env: NodeJS.ProcessEnv): LoginFile[] {
  const mvn = findProgram("mvn", env);
  const settings = mvn && join(homeOf(mvn), "conf", "settings.xml");
  const blank = join(INSIDE_FILES, "maven", "blank-settings.xml");
  return settings && existsSync(settings) ? [{ path: realpathSync(settings), blank }] : [];
}

export async function toolHomes(
  env: NodeJS.ProcessEnv,
  choice?: Choice,
): Promise<{ jdk: string; maven: string } | null> {
  const javac = choice?.program ?? findJavac(env);
  const mvn = findProgram("mvn", env);
  if (!javac || !mvn) return null;
  const [jdk, maven] = [homeOf(javac), homeOf(mvn)];
  if (existsSync(join(jdk, "release")) && existsSync(join(maven, "boot"))) return { jdk, maven };

  // One of them is a version manager's shim.
  const stdout = await askProgram(mvn, ["--batch-mode", "--version"], env);
  const [runtime, home] = [/, runtime: (.+?)(?:\/jre)?$/m, /^Maven home: (.+)$/m].map(
    (line) => stdout.match(line)?.[1],
  );
  return runtime && home ? { jdk: choice?.program ? jdk : runtime, maven: home } : null;
}

export const homeOf = (program: string): string => dirname(dirname(realpathSync(program)));
