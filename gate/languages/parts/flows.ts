import type { Query } from "../../syntax/grammar.ts";

/** What a node does with values. A node of any other kind holds whatever its parts hold. */
export type Construct =
  | "function"
  | "declaration"
  | "assignment"
  | "loop"
  | "call"
  | "member"
  | "index"
  /** A key with its value, or a named argument. */
  | "entry"
  | "name"
  | "string"
  | "return"
  /** Is its only part, as brackets and `await` are. */
  | "wrapper"
  /** Has the value of its last part. */
  | "block"
  /** Has no value. */
  | "statements"
  /** Is not read at all. */
  | "inert";

/** The parts of nodes that the tracer asks for. */
export type Field = "target" | "value" | "owner" | "member" | "callee" | "parameter";

/** What the language's libraries call things. Each is tested on a dotted name without arguments, with imports resolved. */
export interface Vocabulary {
  /** Holds or gives the whole environment. */
  environment: RegExp;
  /** Gives the variable that its first argument names. */
  readsVariable?: RegExp;
  /** Sends its arguments, and gives a download. */
  network: RegExp;
  /** Runs its first argument as code. */
  evaluates?: RegExp;
  startsProcess: RegExp;
  /** Of those that start a process, the ones whose program is their second argument. */
  takesContextFirst?: RegExp;
  /** Of those that start a process, the ones that add arguments to a command. */
  addsArguments?: RegExp;
  /** The path of the running interpreter. */
  ownInterpreter?: RegExp;
  decodes: RegExp;
  /** Decodes when its second argument names an encoding. */
  decodesByArgument?: RegExp;
  fillsFirstArgument?: RegExp;
  fillsLastArgument?: RegExp;
  opensFile: RegExp;
  /** Its result still holds the text that it was given. */
  keepsText: RegExp;
  /** Gives the module that its first argument names. */
  loadsModule?: RegExp;
  /** Gives the member of its first argument that its second names. */
  getsMember?: RegExp;
  /** Hands what its receiver holds to a function. */
  callsBack?: RegExp;
}

/** What the tracer needs in order to follow values from sources to sinks. */
export interface Flows {
  /** Node kinds, separated by white space. */
  kinds: Partial<Record<Construct, string>>;
  /** For each part, the grammar's fields that may hold it. The first that a node has counts. */
  fields: Record<Field, string[]>;
  vocabulary: Vocabulary;
  /** Each match binds $MODULE, and may bind the $NAME that is taken from it and a $LOCAL name for either. */
  imports?: Query;
  /** Files of one folder use each other's functions without an import. */
  sharesFolder?: true;
  /** A parameter that no argument fills. */
  receiver?: RegExp;
  /** Words in a binding that are no variables, or that hold nothing of the value. */
  notBound?: RegExp;
  /** Captures each variable that a plain string reads. */
  capturedByString?: RegExp;
  /** Programs that run a file of any name as this language, and the ending under which it is then read. */
  scripts?: { interpreters: RegExp; ending: string; otherNames?: RegExp };
  /** Of another kind of file, the code that it holds, on the lines where it stands. */
  embeddedIn?(path: string, text: string): string | undefined;
}

const alternatives = (names: string[]): string => names.join("|").replaceAll(".", "\\.");

/** These two take patterns in which a dot is only a dot. */
export const endingIn = (...names: string[]): RegExp => new RegExp(`(?:^|\\.)(?:${alternatives(names)})$`);
export const exactly = (...names: string[]): RegExp => new RegExp(`^(?:${alternatives(names)})$`);
