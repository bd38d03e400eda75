import { existsSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { INSIDE_FILES } from "../../../own-files.ts";
import type { Choice } from "../../../runtimes/runtime.ts";
import type { Toolchain } from "../../ecosystem.ts";
import { findProgram, identityOf } from "../../programs.ts";
import { findJavac, homeOf, jdkSettings } from "../toolchain.ts";

/** It decides what an install fetches. */
const INIT_SCRIPT = join(INSIDE_FILES, "gradle", "init.gradle");

/** A JDK is enough, because a project's wrapper can fetch Gradle. */
export async function gradleToolchain(env: NodeJS.ProcessEnv, choice?: Choice): Promise<Toolchain | null> {
  const javac = choice?.program ?? findJavac(env);
  if (!javac || !existsSync(join(homeOf(javac), "release"))) return null;
  const [jdk, gradle] = [homeOf(javac), gradleIn(env)];
  const { trustOption, paths } = jdkSettings(env, choice);
  // Not init.d or gradle.properties, which can hold logins.
  const parts = gradle ? ["bin", "lib"].map((part) => join(homeOf(gradle), part)) : [];
  return {
    identity: [javac, INIT_SCRIPT, ...(gradle ? [gradle] : [])].map(identityOf).join(" "),
    mounts: [jdk, ...parts, ...paths].filter((path) => !path.startsWith("/usr/")),
    path: () => [join(jdk, "bin"), ...(gradle ? [dirname(gradle)] : [])],
    env: ({ home, tmp }) => ({
      JAVA_HOME: jdk,
      GRADLE_USER_HOME: join(home, ".gradle"),
      // The JVM reads neither $HOME nor $TMPDIR.
      ASSAY_JVM_PROPERTIES: `-Duser.home=${home} -Djava.io.tmpdir=${tmp} ${trustOption}`,
    }),
  };
}

/** Null for a version manager's shim too, which no sandbox can follow. */
function gradleIn(env: NodeJS.ProcessEnv): string | null {
  const program = findProgram("gradle", env);
  return program && existsSync(join(homeOf(program), "lib", "plugins")) ? realpathSync(program) : null;
}
