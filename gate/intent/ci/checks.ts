import type { FileVersion } from "../../schema/patch.ts";
import { stringsOf, type Table } from "../../syntax/documents.ts";
import { type Command, checkKindOf, commandsOf } from "./commands.ts";
import { isShellScript } from "./scripts.ts";
import { workflowIn } from "./workflow.ts";

/** A test, lint or audit that CI runs. */
export interface Check extends Command {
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

function checksAmong(commands: Command[], job: string, levels: Table[]): Check[] {
  const excuse = levels.map(excuseIn).find(Boolean) ?? null;
  const condition = levels.map((level) => expressionOf(level.if)).find((each) => each && !LIMITS_NOTHING.test(each));
  return commands.flatMap(({ text, excusedBy }) => {
    const kind = checkKindOf(text);
    return kind ? { text, kind, job, excusedBy: excusedBy ?? excuse, condition: condition ?? null } : [];
  });
}

/** The checks of a workflow, a composite action or a shell script. */
export function checksIn(file: FileVersion | null): Check[] {
  if (!file?.text) return [];
  if (isShellScript(file.path)) {
    return checksAmong(commandsOf(file.text), "", []);
  }
  return workflowIn(file).jobs.flatMap(({ id, settings, steps }) =>
    steps.flatMap((step) => {
      const actions = stringsOf(step.uses).filter((uses) => !/setup|upload|cache|report/.test(uses));
      const used = actions.map((uses) => ({ text: uses.replace(/@.*/, ""), excusedBy: null }));
      return checksAmong([...stringsOf(step.run).flatMap(commandsOf), ...used], id, [step, settings]);
    }),
  );
}
