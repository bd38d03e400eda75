import type { InstallHooks } from "../parts/install-hooks.ts";

export const installHooks: InstallHooks = {
  settings: [{ name: /^pom\.xml$/, line: /<artifactId>(exec-maven-plugin|maven-antrun-plugin)</ }],
};
