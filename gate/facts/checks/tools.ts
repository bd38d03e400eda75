import { LANGUAGES } from "../../languages/index.ts";
import { otherTools } from "../../languages/other-tools.ts";
import type { CheckKind, Programs, RunnerSettings } from "../../languages/parts/runner-settings.ts";

/** Those of every language, since a script or a settings file belongs to none. */
export const TOOLS: RunnerSettings[] = [...LANGUAGES.flatMap((language) => language.runnerSettings ?? []), otherTools];

/** The most specific first: `cargo check` is no test. */
const KINDS: CheckKind[] = ["security", "type", "lint", "format", "test"];
const PROGRAM = /^("?\$[\w{}/.-]+"?|[\w./@-])[\w./@-]*$/;
const INSTALLS = /\b(install|add|sync)\b/;
/** Without one of these, a formatter rewrites and passes. */
const ONLY_CHECKS = /check|-l\b/;

/** The first place in `text` that some language has for such a program. */
export const findProgram = (sort: Exclude<keyof Programs, "kinds">, text: string): RegExpExecArray | undefined =>
  TOOLS.flatMap(({ programs }) => [programs?.[sort]?.exec(text)].filter((match) => !!match))
    .sort((one, other) => one.index - other.index)
    .at(0);

/** Which kind of check a command or an action is, if any. */
export function checkKindOf(words: string[]): CheckKind | undefined {
  const text = words.join(" ");
  if (!PROGRAM.test(words[0] ?? "") || findProgram("idle", text) || INSTALLS.test(text)) return undefined;
  const start = words.slice(0, 4).join(" ").replaceAll("_", "-");
  return KINDS.find((kind) =>
    TOOLS.some(({ programs }) =>
      kind === "format"
        ? programs?.kinds?.format?.test(text) && ONLY_CHECKS.test(text)
        : programs?.kinds?.[kind]?.test(start),
    ),
  );
}

export interface ToolCall {
  name: string;
  runsTests: boolean;
  /** The words from the tool's name on. */
  words: string[];
}

/** The runner, linter or type checker that a command calls, if its arguments can be read. */
export function toolCallIn(words: string[]): ToolCall | undefined {
  // A quoted word is opened up too, since a wrapper such as a watcher takes a whole command as one.
  const text = words.join(" ").replaceAll("\u00A0", " ");
  const runner = findProgram("runners", text);
  const match = runner ?? findProgram("checkers", text);
  if (!match || /^(echo|printf)$/.test(words[0] ?? "")) return undefined;
  const [first, ...rest] = match[0].split(" ");
  const ownWords = words.join(" ").slice(match.index);
  const isQuoted = /["']/.test(text.charAt(match.index - 1));
  return {
    name: [first, ...rest.slice(-1)].join(" "),
    runsTests: !!runner,
    words: ownWords.split(isQuoted ? /\s/ : " "),
  };
}
