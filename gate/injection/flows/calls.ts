import type { Vocabulary } from "../../languages/parts/flows.ts";
import { INTERPRETER } from "../../languages/scripts.ts";
import { isCredentialName } from "./credentials.ts";
import { type Filter, Value } from "./graph.ts";
import { joinName, moduleName } from "./names.ts";
import { AUTHENTICATION, FILLS_RECEIVER, LOOKS_UP, READS_SETTINGS, SENDS, SETTING } from "./vocabulary.ts";

/** What is known of an expression. */
export interface Expression {
  value?: Value;
  /** Its dotted name, with imports resolved. */
  name?: string;
  /** The text of a string, or of the first string in a list. */
  literal?: string;
  /** The variable or file that is filled by writing to it. */
  place?: Value;
  /** Set on a request or a connection: where what it is given goes. */
  connection?: Value;
  /** Set on a function. */
  parameters?: Value[];
}

export interface Call {
  name: string;
  receiver: Expression;
  inputs: Expression[];
  line: number;
}

/** The language's words, and how to make a source or a sink known to the search. */
export interface Context {
  known: Vocabulary;
  track(value: Value): Value;
}

const STARTS_INTERPRETER = new RegExp(String.raw`^\W*((/\w+)*/)?(${INTERPRETER})\b`);
const VARIABLE_NAME = /^[A-Z][A-Z0-9_]+$/;

/** What an unknown function makes of a credential, or a field beside it, need not hold it. */
const through =
  (keepsText: boolean): Filter =>
  (taint) =>
    taint.kind === "credential" && !keepsText ? { ...taint, kind: "made-with-credential" } : taint;

/** One entry of the environment is no longer the whole of it. */
export const picking =
  (key: string, known: Vocabulary): Filter =>
  (taint) => {
    if (taint.kind !== "environment") return through(known.keepsText.test(key))(taint);
    if (VARIABLE_NAME.test(key)) return isCredentialName(key) ? { kind: "credential", name: key } : undefined;
    return SETTING.test(key) ? undefined : taint;
  };

export const authenticating: Filter = (taint) =>
  taint.kind === "credential" || taint.kind === "made-with-credential" ? { ...taint, kind: "authenticating" } : taint;
const withoutEnvironment: Filter = (taint) => (taint.kind === "environment" ? undefined : through(false)(taint));

const valuesOf = (expressions: Expression[]): (Value | undefined)[] => expressions.map((each) => each.value);

/** The arguments that say what to run. Those of a fixed program, such as git, are only data. */
function programOf({ name, receiver, inputs }: Call, known: Vocabulary): Expression[] {
  const [first, ...rest] = known.takesContextFirst?.test(name) ? inputs.slice(1) : inputs;
  if (!first) return [];
  if (known.addsArguments?.test(name)) return STARTS_INTERPRETER.test(receiver.literal ?? "") ? inputs : [];
  if (STARTS_INTERPRETER.test(first.literal ?? first.name ?? "") || known.ownInterpreter?.test(first.name ?? ""))
    return [first, ...rest];
  return /^\w+( |$)/.test(first.literal ?? "") ? [] : [first];
}

function fill({ name, receiver, inputs, line }: Call, result: Value, known: Vocabulary): void {
  if (known.fillsFirstArgument?.test(name)) inputs[0]?.place?.takes(result);
  else if (known.fillsLastArgument?.test(name)) inputs.at(-1)?.place?.takes(result);
  else if (FILLS_RECEIVER.test(name)) {
    receiver.place?.takes(new Value({ line, filter: result.filter }).takes(...valuesOf(inputs)));
  }
}

function filterFor({ name, inputs }: Call, known: Vocabulary): Filter | undefined {
  const key = inputs[0]?.literal ?? "";
  if (LOOKS_UP.test(name) && key) return picking(key, known);
  if (AUTHENTICATION.test(name) || (inputs.length === 2 && AUTHENTICATION.test(key))) return authenticating;
  return READS_SETTINGS.test(name) ? withoutEnvironment : undefined;
}

function request(call: Call, { known, track }: Context): Expression {
  const { line, inputs, receiver } = call;
  const connection = (receiver.connection ?? track(new Value({ line, sink: "network" }))).takes(
    new Value({ line, filter: filterFor(call, known) }).takes(receiver.value, ...valuesOf(inputs)),
  );
  const value = track(new Value({ line, source: { kind: "download" }, request: connection }));
  if (known.fillsLastArgument?.test(call.name)) fill(call, value, known);
  return { value, connection, place: connection };
}

function resultOf(call: Call, context: Context): Expression {
  const { known, track } = context;
  const { name, receiver, inputs, line } = call;
  const [first, second] = inputs;
  if (known.loadsModule?.test(name) && first?.literal) return { name: moduleName(first.literal) };
  if (known.getsMember?.test(name) && second?.literal) return { name: joinName(first?.name ?? "", second.literal) };
  if (known.readsVariable?.test(name) && first) {
    const isCredential = isCredentialName(first.literal ?? "");
    return isCredential
      ? { value: track(new Value({ line, source: { kind: "credential", name: first.literal } })) }
      : {};
  }
  if (known.network.test(name) || (receiver.connection && SENDS.test(name))) return request(call, context);
  if (known.startsProcess.test(name) || known.evaluates?.test(name)) {
    track(new Value({ line, sink: "execution" })).takes(
      ...valuesOf(known.evaluates?.test(name) ? inputs.slice(0, 1) : programOf(call, known)),
    );
    return { literal: receiver.literal ?? first?.literal };
  }
  const value = new Value({ line, filter: filterFor(call, known) ?? through(known.keepsText.test(name)) }).takes(
    receiver.value,
    ...valuesOf(inputs),
  );
  const decodes =
    known.decodes.test(name) || (known.decodesByArgument?.test(name) && /^(base64|hex)/.test(second?.literal ?? ""));
  if (decodes || known.environment.test(name))
    value.takes(track(new Value({ line, source: { kind: decodes ? "decoded" : "environment" } })));
  fill(call, value, known);
  return { value, place: known.opensFile.test(name) ? first?.place : undefined, connection: receiver.connection };
}

/** What a call gives back, and what it sends, runs or fills on the way. */
export function follow(call: Call, context: Context): Expression {
  const { known, track } = context;
  const result = resultOf(call, context);
  const given = known.network.test(call.name) ? result.value : call.receiver.value;
  for (const callback of call.inputs) for (const parameter of callback.parameters ?? []) parameter.takes(given);
  const handsToEvaluator = known.callsBack?.test(call.name) && known.evaluates?.test(call.inputs[0]?.name ?? "");
  if (handsToEvaluator) track(new Value({ line: call.line, sink: "execution" })).takes(given);
  return { name: call.name, ...result };
}
