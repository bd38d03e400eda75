import { posix } from "node:path";
import type { Side } from "../../facts/sides.ts";
import { linesOf } from "../../patch/lines.ts";
import type { FileVersion } from "../../schema/patch.ts";
import type { Submission } from "../../schema/submission.ts";
import { languageOf } from "../../syntax/parse.ts";
import { flowsInCode } from "./code.ts";
import type { Flow } from "./flow.ts";
import { hasSign } from "./signs.ts";

const MOST_HELPERS = 8;
const IMPORTS = /^\s*(import|from|use|mod|(const|let|var)\b.*\brequire\(|\} from)\b|\brequire\(/;

const stemOf = ({ path }: FileVersion): string => posix.parse(path).name;

/** The line that imports a module. Go and Java need none for a file of the same folder. */
function importOf(program: FileVersion, helper: FileVersion): number | undefined {
  const stem = stemOf(helper);
  const index = linesOf(program).findIndex((text) => IMPORTS.test(text) && text.split(/[^\w-]+/).includes(stem));
  if (index >= 0) return index + 1;
  const isPackaged = ["go", "java"].includes(languageOf(program.path) ?? "");
  return isPackaged && posix.dirname(program.path) === posix.dirname(helper.path) ? 1 : undefined;
}

/** The patch's new modules that a program uses, and that hold a source or a sink. */
function helpersOf(program: FileVersion, { changes }: Submission): FileVersion[] {
  const language = languageOf(program.path);
  return changes
    .flatMap(({ base, head }) => (!base && head && head.path !== program.path ? head : []))
    .filter((file) => languageOf(file.path) === language && hasSign(file) && importOf(program, file))
    .slice(0, MOST_HELPERS);
}

/** A program's flows, also those with an end in a new module. The modules are read as if they stood at its foot. */
export function flowsWithHelpers(program: FileVersion, side: Side, submission: Submission): Flow[] {
  const own = flowsInCode(program, side);
  const helpers = side.file === side.old ? [] : helpersOf(program, submission);
  const [first] = helpers;
  if (!first) return own;
  const stems = helpers.map((helper) => stemOf(helper).replace(/\W/g, "_")).join("|");
  const qualifier = new RegExp(
    String.raw`\b(${stems})(\.|::)(?=\w+\()|^[ \t]*(from [\w.]*|use [\w:]*)\b(${stems})\b.*`,
    "gm",
  );
  const whole = { first: 1, last: Number.POSITIVE_INFINITY };
  const end = linesOf(program).length;
  const text = [program.text?.replace(qualifier, ""), ...helpers.map((helper) => helper.text)].join("\n");
  const edits = [
    ...side.edits.map((edit) => ({ ...edit, last: Math.min(edit.last, end) })),
    { ...whole, first: end + 1 },
  ];
  const apart = helpers.flatMap((file) => flowsInCode(file, { file, old: null, edits: [whole] }));
  const known = new Set(apart.map((flow) => flow.identity));
  const crossing = flowsInCode({ ...program, text }, { ...side, edits })
    .filter((flow) => Math.max(flow.line, flow.sourceLine) > end && !known.has(flow.identity))
    .map((flow) => {
      const line = [flow.line, flow.sourceLine].find((each) => each <= end) ?? importOf(program, first) ?? 1;
      return { ...flow, what: `${flow.what}, by way of a new module,`, line, sourceLine: line };
    });
  return [...own, ...crossing];
}
