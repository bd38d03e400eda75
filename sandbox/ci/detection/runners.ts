import { basename } from "node:path/posix";
import type { Ecosystem } from "../../ecosystems/ecosystem.ts";
import { startsFramework } from "../../ecosystems/javascript/steps.ts";
import { unquote } from "../../ecosystems/shell.ts";
import type { Call } from "../calls.ts";

/** How to tell that a command runs one language's tests. */
export interface Runners {
  manifests: string[];
  /** Whether CI's call can be run as it is. Not where the install fetches only what the usual command needs. */
  standsIn: boolean;
  /** The words from the runner's name on, past whatever wraps it. */
  callIn(words: string[]): string[] | null;
  /** Whether it is in a task that is named like tests, whose runner cannot be seen. */
  isTask(call: Call): boolean;
}

/** Programs that only name a runner, or start it on another machine. */
const MENTIONS =
  /^(echo|printf|pip[\d.]*|pipx|uv|poetry|conda|mamba|apt(-get)?|which|grep|docker(-compose)?|ssh|npm|pnpm|yarn)$/;
const RUNS_NOTHING = /^(--(version|help|collect-only|no-run|list)|-DskipTests(=true)?|install|add)$/;
const TEST_SCRIPT = /^test([:-](unit|ci))?$/;
const TEST_TASK = /(^|:)(tests?|unit|cov|cover|coverage|ci)$/;

const LANGUAGES: { manifest: string; starts: RegExp; tasks: RegExp; standsIn?: false }[] = [
  {
    manifest: "package.json",
    starts: /^(vitest|jest|mocha|ava|tape?|bun test|(react-scripts|ng) test|(node|tsx)( \S+)* --test) /,
    tasks: /^(task|mise|nx|turbo|lerna|moon)$/,
  },
  {
    manifest: "requirements.txt",
    starts: /^(pytest|py\.test|unittest|(manage\.py|django-admin|django) test|runtests\.py) /,
    tasks: /^(task|mise|hatch|poe|pdm|rye|pipenv|invoke|inv|pixi)$/,
  },
  { manifest: "go.mod", starts: /^(go test|gotestsum|ginkgo) /, tasks: /^(task|mise|mage)$/ },
  {
    manifest: "Cargo.toml",
    starts: /^cargo (\+\S+ )?(test|nextest run|llvm-cov(?! (clean|report|show-env))|insta test) /,
    tasks: /^(task|mise)$/,
  },
  {
    manifest: "pom.xml",
    starts: /^mvnw? (.* )?(\S*:)?(test|check|build|verify|package|install) |^mvnw? (-\S+ )*$/,
    tasks: /^(task|mise)$/,
  },
  {
    manifest: "build.gradle",
    starts: /^gradlew? (.* )?(\S*:)?(test|check|build) /,
    tasks: /^(task|mise)$/,
    standsIn: false,
  },
];

export function runnersOf({ manifests }: Ecosystem): Runners {
  const language = LANGUAGES.find(({ manifest }) => manifests.includes(manifest));
  return {
    manifests,
    standsIn: language?.standsIn ?? true,
    callIn(words) {
      const plain = words.map((word) => unquote(word));
      if (!language || MENTIONS.test(plain[0] ?? "")) return null;
      const at = plain.findIndex((word, index) => {
        const rest = plain.slice(index + 1);
        return !/\s/.test(word) && language.starts.test(`${[basename(word), ...rest].join(" ")} `);
      });
      const isIdle = plain.some((word, index) => RUNS_NOTHING.test(word) && (word.startsWith("-") || index < at));
      if (isIdle) return null;
      if (at >= 0) return words.slice(at);
      return language.manifest === "package.json" && startsFramework(words) ? words : null;
    },
    isTask({ words, source, through }) {
      const isTestScript = through.some(({ isPackageScript, name = "" }) => isPackageScript && TEST_SCRIPT.test(name));
      if (isTestScript) return language?.manifest === "package.json";
      const tools = [words[0] ?? "", ...(source?.words ?? []).slice(0, 1).map(({ value }) => value)];
      return tools.some((tool) => language?.tasks.test(tool)) && words.slice(0, 3).some((word) => TEST_TASK.test(word));
    },
  };
}
