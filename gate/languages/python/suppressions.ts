import { anyKind } from "../../syntax/nodes.ts";
import { within } from "../../syntax/query-rules.ts";
import type { Directive, Suppressions } from "../parts/suppressions.ts";
import { grammar } from "./grammar.ts";

const comments = grammar.query({ rule: { kind: "comment" }, matches: ["a = 1  # noqa"], ignores: ['"# noqa"'] });

/** Before any code, an ignore is for the whole file. */
const BEFORE_CODE = {
  inside: { kind: "module" },
  not: { follows: { stopBy: "end", pattern: "$ANY", not: { kind: "comment" } } },
} as const;
const opening = grammar.query({
  rule: { kind: "comment", ...BEFORE_CODE },
  matches: ["#!/bin/python\n# type: ignore\nimport a"],
  ignores: ["import a  # type: ignore", "def f():\n  # type: ignore\n  pass"],
});
const later = grammar.query({
  rule: { kind: "comment", not: BEFORE_CODE },
  matches: ["import a  # type: ignore"],
  ignores: ["# type: ignore\nimport a"],
});
const decorators = grammar.query({
  rule: { kind: "decorator", regex: "no_type_check$" },
  matches: ["@typing.no_type_check\ndef f(): pass"],
  ignores: ["@cache\ndef f(): pass"],
});

const IGNORE = String.raw`ignore\b(?:\s*\[(?<codes>[^\]]*)\])?`;
const NOQA = String.raw`noqa\b(?::\s*(?<codes>[a-z]+\d+(?:[\s,]+[a-z]+\d+)*))?`;
const LIST = String.raw`\s*=\s*"?(?<codes>[\w-]+(?:\s*,\s*[\w-]+)*)"?`;

const comment = (name: string, spelling: string, holders = comments): Directive => ({
  name,
  holders,
  spelling: new RegExp(String.raw`(?=\w)(?<=#\s*)(?:${spelling})`, "gi"),
});
const wide = (...parts: Parameters<typeof comment>): Directive => ({ ...comment(...parts), isWide: true });

const IMPORT = anyKind("import_statement", "import_from_statement");
const CATCHES_IMPORTS = { kind: "except_clause", regex: String.raw`^except[^:]*\b(Import|ModuleNotFound)Error\b` };
const BY_VERSION = {
  kind: "if_statement",
  has: { field: "condition", regex: String.raw`\b(sys\.(version_info|platform)|os\.name)\b` },
};

export const suppressions: Suppressions = {
  directives: [
    comment("type", String.raw`type:\s*${IGNORE}`, later),
    wide("type", String.raw`type:\s*${IGNORE}`, opening),
    ...["pyright", "ty", "pyrefly", "ruff"].map((tool) => comment(tool, String.raw`${tool}:\s*${IGNORE}`)),
    wide("mypy", String.raw`mypy:\s*(?<codes>.*\b(?:ignore|disable|allow|no)[-_].*)`),
    wide("pyright", String.raw`pyright:\s*(?<codes>basic\b.*|.*=\s*(?:false|none)\b.*)`),
    comment("noqa", NOQA),
    wide("noqa", String.raw`(?:ruff|flake8)\s*[:=]\s*${NOQA}`),
    wide("ruff", String.raw`ruff:\s*(?:disable|file-ignore)\[(?<codes>[^\]]*)\]`),
    comment("pylint", String.raw`pylint:\s*disable(?:-next)?${LIST}`),
    wide("pylint", String.raw`pylint:\s*skip-file`),
    { name: "no_type_check", holders: decorators, spelling: /^.+/g, isWide: true },
  ],
  optionalImports: grammar.query({
    rule: {
      any: [
        { ...IMPORT, inside: { kind: "block", inside: { kind: "try_statement", has: CATCHES_IMPORTS } } },
        { ...IMPORT, ...within(BY_VERSION) },
        {
          any: [IMPORT, { kind: "expression_statement", regex: String.raw`^[\w\s=]+=\s*\w+$` }],
          inside: { kind: "block", inside: CATCHES_IMPORTS },
        },
      ],
    },
    matches: [
      "try:\n  import a\nexcept ImportError:\n  pass",
      "try:\n  f()\nexcept (OSError, ModuleNotFoundError):\n  a = None",
      "if sys.version_info < (3, 11):\n  import tomli",
    ],
    ignores: [
      "import a",
      "try:\n  import a\nexcept KeyError:\n  a = None",
      "try:\n  a.b()\nexcept ImportError:\n  a = c.d()",
    ],
  }),
  runOnLoad: grammar.query({
    rule: {
      any: [
        { ...IMPORT, inside: { kind: "module" } },
        {
          any: [
            anyKind("parameters", "decorator", "type"),
            { kind: "argument_list", inside: { kind: "class_definition" } },
          ],
          not: within({ kind: "block", inside: { kind: "function_definition" } }),
        },
      ],
    },
    matches: ["import a", "class A(B): pass", "class A:\n  def f(self): pass"],
    ignores: ["if a:\n  import b", "a = f(b)"],
  }),
  survivesRuns:
    /^(union-attr|reportOptional\w+|possibly-[\w-]+|reportPossiblyUnbound\w*|return|comparison-overlap|unused-coroutine):|\| None\b|\bNone \||\bOptional\[|"None"/,
};
