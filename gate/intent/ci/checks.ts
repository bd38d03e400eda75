import { derived } from "../../derived.ts";
import { type Step, stepsIn } from "../../facts/checks/steps.ts";
import { checkKindOf } from "../../facts/checks/tools.ts";
import type { FileVersion } from "../../schema/patch.ts";
import { stringsOf, type Table } from "../../syntax/documents.ts";
import { holdsRecipes, recipesOf } from "../../syntax/recipes.ts";
import { isShellScript } from "./scripts.ts";
import { workflowIn } from "./workflow.ts";

/** A test, lint or audit that CI runs. Its `text` leaves out what only launches it. */
export interface Check extends Step {
  kind: string;
  job: string;
  /** The `if:` that limits when it runs. */
  condition: string | null;
}

const NEVER = /^(false|0)\b(?!.*\|\|)|&& *false$/;
const LIMITS_NOTHING = /^(true|always\(\)|success\(\)|!\s*cancelled\(\))$|\b(matrix|runner)\./;
const expressionOf = (value: unknown): string =>
  String(value ?? "")
    .replace(/\$\{\{|\}\}/g, "")
    .trim();

function excuseIn(settings: Table): string | null {
  if (NEVER.test(expressionOf(settings.if))) return `if: ${settings.if}`;
  const carriesOn = expressionOf(settings["continue-on-error"]);
  return carriesOn && carriesOn !== "false" && !carriesOn.includes("matrix.") ? "continue-on-error" : null;
}

function checksAmong(steps: readonly Step[], job: string, levels: Table[]): Check[] {
  const excuse = levels.map(excuseIn).find(Boolean) ?? null;
  const condition = levels.map((level) => expressionOf(level.if)).find((each) => each && !LIMITS_NOTHING.test(each));
  return steps.flatMap(({ words, excusedBy }) => {
    const kind = checkKindOf(words);
    const text = words.join(" ").replaceAll("\u00A0", " ");
    return kind ? { words, text, kind, job, excusedBy: excusedBy ?? excuse, condition: condition ?? null } : [];
  });
}

const stepsOfRecipes = (text: string): Step[] =>
  recipesOf(text)
    .flatMap(({ lines }) => lines)
    .flatMap(({ script, ignoresFailure }) =>
      stepsIn(script).map((step) => (ignoresFailure ? { ...step, excusedBy: "-" } : step)),
    );

/** The checks of a workflow, a composite action, a Makefile or a shell script. */
export const checksIn = (file: FileVersion | null): Check[] => (file ? read(file) : []);

const read = derived((file: FileVersion): Check[] => {
  const text = file.text ?? "";
  if (holdsRecipes(file.path)) return checksAmong(stepsOfRecipes(text), "", []);
  if (isShellScript(file.path)) return checksAmong(stepsIn(text), "", []);
  return workflowIn(file).jobs.flatMap(({ id, settings, steps }) =>
    steps.flatMap((step) => {
      const actions = stringsOf(step.uses).filter((uses) => !/setup|upload|cache|report/.test(uses));
      const used = actions.map((uses) => ({ words: [uses.replace(/@.*/, "")], text: uses, excusedBy: null }));
      return checksAmong([...stringsOf(step.run).flatMap(stepsIn), ...used], id, [step, settings]);
    }),
  );
});
