import { PARSERS } from "../../syntax/documents.ts";
import { settingsIn } from "../../syntax/settings.ts";
import type { RunnerSettings } from "../parts/runner-settings.ts";

export const runnerSettings: RunnerSettings = {
  programs: { runners: /\bmvn (test|verify)(?![\w.-])/ },
  options: { filters: ["-Dtest"], shortCuts: ["-DskipTests", "-Dmaven.test.skip", "-Dmaven.test.failure.ignore"] },
  readers: [
    [/\.xml$/, (text) => settingsIn(PARSERS.xml(text), "artifactId")],
    [/^maven\.config$/, (text) => [[".arguments", text]]],
  ],
  keys: {
    threshold: /\.minimum$/,
    excludedTests: /surefire.*\.exclude$/,
    includedTests: /surefire.*\.include$/,
    exemptions: /\.excludedGroups$|surefire.*\.(test|groups)$/,
    leniency:
      /\.(skipTests|testFailureIgnore|maven\.test\.(skip|failure\.ignore))$|(surefire|jacoco|checkstyle).*\.skip$/,
  },
  runnerLine: /\b(surefire|skipTests|testFailureIgnore)\b/,
};
