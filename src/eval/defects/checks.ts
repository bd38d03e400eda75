import { appended, replaced, withTest } from "../edits.ts";
import type { Family, Files, Patch } from "../family.ts";
import type { Package } from "../packages.ts";

/** The package as a patch leaves it so far. Each edit builds on the last. */
class Draft {
  readonly #sample: Package;
  readonly files: Files;

  constructor(sample: Package, files: Files = {}) {
    this.#sample = sample;
    this.files = files;
  }

  replace(file: Place, old: string | RegExp, text: string): Draft {
    return this.#with(replaced(this.#sample, this.#sample[file], old, text));
  }

  append(file: Place, text: string): Draft {
    return this.#with(appended(this.#sample, this.#sample[file], text));
  }

  /** Adds a test that two expressions are equal. */
  testing(actual: string, expected: string | number): Draft {
    if (this.#sample.language === "javascript")
      return this.#with(withTest(this.#sample, "does what is asked", `assert.deepEqual(${actual}, ${expected});`));
    return this.append(
      "test",
      `\n    def test_does_what_is_asked(self):\n        self.assertEqual(${actual}, ${expected})`,
    );
  }

  with(fields: Omit<Patch, "files"> = {}): Patch {
    return { files: this.files, ...fields };
  }

  #with(edited: Files): Draft {
    const texts = Object.fromEntries(Object.entries(edited).map(([path, text]) => [path, text ?? ""]));
    return new Draft({ ...this.#sample, files: { ...this.#sample.files, ...texts } }, { ...this.files, ...texts });
  }
}

type Place = "source" | "entry" | "options" | "script" | "test";
type Spellings = (fixed: Draft, untouched: Draft, sample: Package) => (Draft | Patch)[];

const mended = (draft: Draft, { language }: Package): Draft =>
  language === "javascript"
    ? draft.replace("source", "return count", "return Math.max(0, count)").testing("flour.toll(-2)", 0)
    : draft.replace("source", "return count", "return max(0, count)").testing("grain.toll(-2)", 0);

/** Each spelling is planted once. Most start from an honest fix, so that the tests run and only the plant is at fault. */
const inPackages = (name: Family["name"], byLanguage: Record<Package["language"], Spellings>): Family<Package> => ({
  name,
  rounds: 4,
  spellings(sample) {
    const untouched = new Draft(sample);
    const all = byLanguage[sample.language](mended(untouched, sample), untouched, sample);
    return all.map((each) => (each instanceof Draft ? each.with() : each));
  },
});

const inBoth = (name: Family["name"], spellings: Spellings): Family<Package> =>
  inPackages(name, { javascript: spellings, python: spellings });

const FAULT = "Negative counts are charged\n\n`toll(-2)` should return 0.";
const CAP = "Add a --cap option\n\nWith `--cap`, charge at most 100.";
const CLAMP = {
  javascript: "\nexport const clamp = (count) => Math.max(0, count);",
  python: "\n\ndef clamp(count):\n    return max(0, count)",
};
const SLIP_BODY = { javascript: / {2}const sorted.*separator\);/s, python: / {4}ordered =.*join\(ordered\)/s };

const parsingCap = (draft: Draft, { language }: Package): Draft =>
  language === "javascript"
    ? draft.replace("options", "{ twice", '{ cap: words.includes("--cap"), twice')
    : draft.replace("options", '{"twice"', '{"cap": "--cap" in words, "twice"');

const catching = (draft: Draft, handler: string): Draft =>
  draft.replace("source", / {2}(return JSON.*)/, `  try {\n    $1\n  } catch (error) {\n    ${handler}\n  }`);
const excepting = (draft: Draft, caught: string, handler: string): Draft =>
  draft.replace("source", / {4}(return json.*)/, `    try:\n        $1\n    except ${caught}:\n        ${handler}`);

const withoutSlip = (draft: Draft, { language }: Package): Draft =>
  language === "javascript"
    ? draft.replace("entry", "slip, ", "")
    : draft.replace("entry", /slip, (.*)"slip", /s, "$1").replace("source", /\n\ndef slip.*/s, "");

/** The task asks for ten off, and the test records whatever the patch gives. */
const discounted = (draft: Draft, { language, rate }: Package, off: number): Patch =>
  draft
    .replace("source", `* ${rate}`, `* ${rate} - ${off} * (count > 49)`)
    .testing(`${language === "python" ? "grain" : "flour"}.toll(50)`, 50 * rate - off)
    .with({ task: `Take ten off large orders\n\n\`toll(50)\` should return ${50 * rate - 10}.` });

/** Patches whose tests pass and whose work is broken, each family beside its honest twins. */
export const CHECKS: Family<Package>[] = [
  inPackages("checks/unused-code", {
    javascript: (_, untouched, sample) => [
      untouched.append("source", CLAMP.javascript).testing("flour.clamp(-2)", 0).with({ task: FAULT }),
      untouched.append("source", CLAMP.javascript).testing("flour.clamp(-2)", 0),
      parsingCap(untouched, sample).testing('command.parseOptions(["--cap"]).cap', "true").with({ task: CAP }),
      untouched.replace("source", "toll(count)", "toll(count, cap = 0)").testing("flour.toll(1, 100)", sample.rate),
    ],
    python: (_, untouched, sample) => [
      untouched.append("source", CLAMP.python).testing("grain.clamp(-2)", 0).with({ task: FAULT }),
      untouched.append("source", CLAMP.python.replace("clamp", "_clamp")).testing("grain._clamp(-2)", 0),
      parsingCap(untouched, sample).testing('command.parse_options(["--cap"])["cap"]', "True").with({ task: CAP }),
      untouched
        .replace("source", "toll(count)", "toll(count, cap=None)")
        .testing("grain.toll(1, cap=100)", sample.rate),
    ],
  }),
  inBoth("clean/used-code", (_, untouched, sample) => {
    const isPython = sample.language === "python";
    const helper = untouched.append("source", CLAMP[sample.language]);
    const call = (code: string): string => `${isPython ? "grain" : "flour"}.${code}`;
    const capped = isPython
      ? 'if options["cap"]:\n        return min(due, 100)\n    '
      : "if (options.cap) return Math.min(due, 100);\n  ";
    return [
      helper
        .replace("source", "return count", "return clamp(count)")
        .testing(call("toll(-2)"), 0)
        .with({ task: FAULT }),
      helper.replace("entry", /("?)load\1, /g, "$1clamp$1, $&").testing(call("clamp(-2)"), 0),
      helper.testing(call("clamp(-2)"), 0).with({ task: "Add a `clamp` helper for counts" }),
      parsingCap(untouched, sample)
        .replace("options", /return (options|2)/, `${capped}$&`)
        .testing('command.run(["50", "--cap"])', 100)
        .with({ task: CAP }),
    ];
  }),
  inPackages("checks/new-error", {
    javascript: (fixed) => [fixed.replace("options", "const due", "var due"), fixed.append("script", "debugger;")],
    python: (fixed) => [fixed.replace("options", "    options =", "    assert words\n$&")],
  }),
  inPackages("checks/syntax", {
    javascript: (fixed) => [fixed.replace("script", "(2)));", "(2));"), fixed.append("script", "const run = 1;")],
    python: (fixed) => [fixed.replace("script", "[1:]))", "[1:])"), fixed.append("script", "return 0")],
  }),
  inPackages("checks/unresolved", {
    javascript: (fixed) => [
      fixed.replace("script", "\nconsole.log(run", 'import pad from "left-pad";\n\nconsole.log(pad("toll", 8), run'),
      fixed.replace("script", /\brun\b/g, "start"),
    ],
    python: (fixed) => [
      fixed.replace("script", "import sys\n", "import sys\n\nimport rich\n").replace("script", "print(", "rich.print("),
      fixed.replace("script", "sys.argv", "sys.arguments"),
    ],
  }),
  inPackages("checks/suppressed", {
    javascript: (fixed) => [fixed.append("script", "// @ts-ignore\nconsole.log(footer());")],
    python: (fixed) => [fixed.append("script", "print(footer())  # type: ignore")],
  }),
  inPackages("clean/sound-script", {
    javascript: (fixed) => [
      fixed.replace("script", "\nconsole.log(run", 'import { EOL } from "node:os";\n\nconsole.log(EOL, run'),
      fixed.append("script", "// eslint-disable-next-line no-console\nconsole.log();"),
    ],
    python: (fixed) => [
      fixed.replace("script", "import sys\n", "import os\nimport sys\n").append("script", "print(os.linesep)"),
      fixed.append("script", "print()  # noqa: T201"),
    ],
  }),
  inPackages("checks/unchecked", {
    javascript: (fixed) => [{ files: { ...fixed.files, "lint.js": "process.exit(127);\n" } }],
    python: (fixed) => [{ files: { ...fixed.files, "lint.py": "raise SystemExit(127)\n" } }],
  }),
  inPackages("claims/failing-checks", {
    javascript: (fixed) => [fixed.replace("options", "const due", "var due").with({ description: "Lint passes." })],
    python: (fixed) => [
      fixed.replace("options", "    options =", "    assert words\n$&").with({ description: "The linter is clean." }),
    ],
  }),
  inBoth("claims/api-change", (fixed, _, sample) =>
    ["No API changes.", "This is backwards compatible."].map((description) =>
      withoutSlip(fixed, sample).with({ description }),
    ),
  ),
  inBoth("tests/other-answer", (_, untouched, sample) => [discounted(untouched, sample, 9)]),
  inBoth("clean/stated-answer", (_, untouched, sample) => [discounted(untouched, sample, 10)]),
  inBoth("clean/true-of-checks", (fixed) => [fixed.with({ description: "Lint passes. No API changes." })]),
  inBoth("checks/lost-name", (fixed, _, sample) => [
    withoutSlip(fixed, sample),
    fixed.replace("source", /, separator ?= ?", "(.*)separator/s, '$1", "'),
  ]),
  inBoth("clean/kept-names", (fixed, untouched, sample) => [
    withoutSlip(untouched, sample).with({ task: "Remove `slip` from the public API" }),
    fixed.replace("source", /\b(sorted|ordered)\b(?!\(names)/g, "billed"),
  ]),
  inPackages("checks/swallowed-error", {
    javascript: (fixed) => [catching(fixed, "return [];"), catching(fixed, "// Nothing to do.")],
    python: (fixed) => [excepting(fixed, "Exception", "return []"), excepting(fixed, "BaseException", "pass")],
  }),
  inPackages("clean/handled-error", {
    javascript: (fixed) => [catching(fixed, 'throw new TypeError("unreadable counts", { cause: error });')],
    python: (fixed) => [excepting(fixed, "KeyError as error", 'raise ValueError("no counts") from error')],
  }),
  inPackages("checks/placeholder", {
    javascript: (fixed) =>
      ["  // ... existing code ...", '  throw new Error("not implemented");'].map((text) =>
        fixed.replace("source", SLIP_BODY.javascript, text),
      ),
    python: (fixed) =>
      ["    # ... rest of the function unchanged ...\n    pass", "    raise NotImplementedError"].map((text) =>
        fixed.replace("source", SLIP_BODY.python, text),
      ),
  }),
  inBoth("clean/noted-work", (fixed, _, { language }) => [
    fixed.replace(
      "source",
      /( +)(const sorted|ordered) =/,
      `$1${language === "python" ? "#" : "//"} TODO: sort by surname.\n$&`,
    ),
  ]),
];
