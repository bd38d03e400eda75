import type { Parameter, Signature } from "../../languages/parts/public-names.ts";

/** Why a call that worked no longer does. */
export interface Break {
  parameter?: string;
  /** Follows the function's name in a sentence. */
  what: string;
}

const positional = ({ parameters }: Signature): Parameter[] => parameters.filter(({ passed }) => passed !== "by name");
const isRequired = (parameter: Parameter): boolean => !parameter.isOptional && !parameter.copesWithout?.();

function breakBetween(old: Signature, now: Signature): Break | undefined {
  const [oldOrder, order] = [positional(old), positional(now)];
  const about = ({ name }: Parameter, what: string): Break => ({
    parameter: name,
    what: what.replace("%", () => `\`${name}\``),
  });
  const isNew = ({ name }: Parameter) => !old.parameters.some((each) => each.name === name);
  const successors = new Map<Parameter, Parameter>();
  const dropped = oldOrder.find(({ name }) => !now.parameters.some((each) => each.name === name));
  if (dropped && order.length < oldOrder.length && !now.takesMorePositions)
    return about(dropped, "has lost its parameter %");

  for (const parameter of old.parameters) {
    const at = oldOrder.indexOf(parameter);
    const named = now.parameters.find(({ name, passed }) => name === parameter.name && passed !== "by position");
    if (parameter.passed !== "by position" && !named && !now.takesMoreNames)
      return about(parameter, "no longer takes % by that name");
    if (at >= 0) {
      const movedTo = order.findIndex(({ name }) => name === parameter.name);
      const [inserted] = order.slice(0, Math.max(movedTo, 0)).filter(isNew);
      if (movedTo > at && inserted) return about(inserted, `has a new parameter % before \`${parameter.name}\``);
      if (movedTo >= 0 && movedTo !== at) return about(parameter, "takes % in another position");
      if (!order[at] && !now.takesMorePositions) return about(parameter, "no longer takes % by position");
    }
    const successor = order[at] ?? named;
    if (successor) successors.set(successor, parameter);
  }
  for (const parameter of now.parameters) {
    const before = successors.get(parameter);
    // It may always have been needed, among the further arguments.
    const wasAbsorbed = parameter.passed === "by name" ? old.takesMoreNames : old.takesMorePositions;
    if ((before ? before.isOptional : !wasAbsorbed) && isRequired(parameter))
      return about(parameter, before ? "now requires %" : "has a new required parameter %");
  }
  const takesFewer = (old.takesMorePositions && !now.takesMorePositions) || (old.takesMoreNames && !now.takesMoreNames);
  return takesFewer && !now.parameters.some(isNew) ? { what: "no longer takes further arguments" } : undefined;
}

/** The first way of calling that no signature at head accepts. */
export function breakIn(before: Signature[], after: Signature[]): Break | undefined {
  if (after.length === 0) return undefined;
  for (const old of before) {
    // An overload that is told apart by its types lives on as itself, or as one whose types are new.
    const same = after.filter(({ types }) => types === old.types);
    const heirs = same.length > 0 ? same : after.filter(({ types }) => !before.some((each) => each.types === types));
    const breaks = heirs.map((now) => breakBetween(old, now));
    if (breaks.every(Boolean)) return breaks[0] ?? { what: `has lost its overload \`(${old.types})\`` };
  }
  return undefined;
}
