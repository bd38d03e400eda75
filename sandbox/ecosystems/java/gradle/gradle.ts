import type { Ecosystem } from "../../ecosystem.ts";
import { javaRuntime } from "../runtime.ts";
import { BUILD_FILES, installFor, runnerFor, SETTINGS_FILES } from "./runner.ts";
import { gradleToolchain } from "./toolchain.ts";

const HOSTS = ["plugins.gradle.org", "plugins-artifacts.gradle.org", "services.gradle.org", "downloads.gradle.org"];

export const gradle: Ecosystem = {
  name: "Gradle",
  owns: (path) => /\.(java|kt|groovy|scala|gradle|gradle\.kts)$/.test(path),
  manifests: [...SETTINGS_FILES, ...BUILD_FILES],
  program: "gradle",
  versions:
    'if command -v gradle >/dev/null; then version=$(gradle --version); echo "$version" | grep "^Gradle "; ' +
    'else echo "only through a project\'s wrapper"; fi; javac -version',
  runtime: javaRuntime,
  toolchain: gradleToolchain,
  async registries(env) {
    const { hosts, mirrors } = await (await import("../registries.ts")).mavenRegistries(env);
    return { hosts: [...hosts, ...HOSTS], mirrors };
  },
  install: installFor,
  runner: runnerFor,
};
