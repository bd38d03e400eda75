import type { Expression } from "./calls.ts";
import { Value } from "./graph.ts";

export type Variable = Expression & { value: Value };

/** The variables of one function, or of the file. */
export class Scope {
  readonly returned = new Value();
  readonly #variables = new Map<string, Variable>();
  readonly #outer: Scope | undefined;

  constructor(outer?: Scope) {
    this.#outer = outer;
  }

  declare(name: string): Variable {
    const variable = this.#variables.get(name) ?? { value: new Value() };
    this.#variables.set(name, variable);
    return variable;
  }

  /** A name that nothing has declared yet belongs to the file, which may declare it further down. */
  find(name: string): Variable {
    return this.#variables.get(name) ?? this.#outer?.find(name) ?? this.declare(name);
  }
}
