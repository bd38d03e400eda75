import { isCredentialName } from "./credentials.ts";
import { type Filter, Value } from "./graph.ts";
import { joinName, moduleName } from "./names.ts";
import * as known from "./vocabulary.ts";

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

/** Makes a value that the search starts from. */
export type Track = (value: Value) => Value;

const VARIABLE_NAME = /^[A-Z][A-Z0-9_]+$/;

/** What an unknown function makes of a credential, or a field beside it, need not hold it. */
const through =
  (name: string): Filter =>
  (cargo) =>
    cargo.taint === "credential" && !known.KEEPS_TEXT.test(name) ? { ...cargo, taint: "made-with-credential" } : cargo;

/** One entry of the environment is no longer the whole of it. */
export const picking =
  (key: string): Filter =>
  (cargo) => {
    if (cargo.taint !== "environment") return through(key)(cargo);
    if (VARIABLE_NAME.test(key)) return isCredentialName(key) ? { taint: "credential", name: key } : undefined;
    return known.SETTING.test(key) ? undefined : cargo;
  };

export const authenticating: Filter = (cargo) =>
  cargo.taint === "credential" || cargo.taint === "made-with-credential"
    ? { ...cargo, taint: "authenticating" }
    : cargo;
const withoutEnvironment: Filter = (cargo) => (cargo.taint === "environment" ? undefined : through("")(cargo));

const valuesOf = (expressions: Expression[]): (Value | undefined)[] => expressions.map((each) => each.value);

/** The arguments that say what to run. Those of a fixed program, such as git, are only data. */
function programOf({ name, receiver, inputs }: Call): Expression[] {
  const [first, ...rest] = name.endsWith("CommandContext") ? inputs.slice(1) : inputs;
  if (!first) return [];
  if (/\.args?$/.test(name)) return known.INTERPRETER.test(receiver.literal ?? "") ? inputs : [];
  if (known.INTERPRETER.test(first.literal ?? first.name ?? "")) return [first, ...rest];
  return /^\w+( |$)/.test(first.literal ?? "") ? [] : [first];
}

function fill({ name, receiver, inputs, line }: Call, result: Value): void {
  if (known.FILLS_FIRST_ARGUMENT.test(name)) inputs[0]?.place?.takes(result);
  else if (known.FILLS_LAST_ARGUMENT.test(name)) inputs.at(-1)?.place?.takes(result);
  else if (known.FILLS_RECEIVER.test(name)) {
    receiver.place?.takes(new Value({ line, filter: result.filter }).takes(...valuesOf(inputs)));
  }
}

function filterFor({ name, inputs }: Call): Filter | undefined {
  const key = inputs[0]?.literal ?? "";
  if (/\.(get|pop)$/i.test(name) && key) return picking(key);
  if (known.AUTHENTICATION.test(name) || (inputs.length === 2 && known.AUTHENTICATION.test(key))) return authenticating;
  return known.READS_SETTINGS.test(name) ? withoutEnvironment : undefined;
}

function request(call: Call, track: Track): Expression {
  const { line, inputs, receiver } = call;
  const connection = (receiver.connection ?? new Value({ line, sink: "network" })).takes(
    new Value({ line, filter: filterFor(call) }).takes(receiver.value, ...valuesOf(inputs)),
  );
  const value = track(new Value({ line, source: { taint: "download" }, request: connection }));
  if (known.FILLS_LAST_ARGUMENT.test(call.name)) fill(call, value);
  return { value, connection, place: connection };
}

function resultOf(call: Call, track: Track): Expression {
  const { name, receiver, inputs, line } = call;
  const [first, second] = inputs;
  if (/^(require|__import__|importlib\.import_module)$/.test(name) && first?.literal)
    return { name: moduleName(first.literal) };
  if (name === "getattr" && second?.literal) return { name: joinName(first?.name ?? "", second.literal) };
  if (known.READS_VARIABLE.test(name) && first) {
    const isCredential = isCredentialName(first.literal ?? "");
    return isCredential
      ? { value: track(new Value({ line, source: { taint: "credential", name: first.literal } })) }
      : {};
  }
  if (known.NETWORK.test(name) || (receiver.connection && known.SENDS.test(name))) return request(call, track);
  if (known.STARTS_PROCESS.test(name) || known.EVALUATES.test(name)) {
    new Value({ line, sink: "execution" }).takes(
      ...valuesOf(known.EVALUATES.test(name) ? inputs.slice(0, 1) : programOf(call)),
    );
    return { literal: receiver.literal ?? first?.literal };
  }
  const value = new Value({ line, filter: filterFor(call) ?? through(name) }).takes(
    receiver.value,
    ...valuesOf(inputs),
  );
  const decodes =
    known.DECODES.test(name) || (known.DECODES_BY_ARGUMENT.test(name) && /^(base64|hex)/.test(second?.literal ?? ""));
  if (decodes || known.ENVIRONMENT.test(name))
    value.takes(track(new Value({ line, source: { taint: decodes ? "decoded" : "environment" } })));
  fill(call, value);
  return { value, place: known.OPENS_FILE.test(name) ? first?.place : undefined, connection: receiver.connection };
}

/** What a call gives back, and what it sends, runs or fills on the way. */
export function follow(call: Call, track: Track): Expression {
  const result = resultOf(call, track);
  const given = known.NETWORK.test(call.name) ? result.value : call.receiver.value;
  for (const callback of call.inputs) for (const parameter of callback.parameters ?? []) parameter.takes(given);
  const handsToEvaluator = /\.(then|map|forEach)$/.test(call.name) && known.EVALUATES.test(call.inputs[0]?.name ?? "");
  if (handsToEvaluator) new Value({ line: call.line, sink: "execution" }).takes(given);
  return { name: call.name, ...result };
}
