import { posix } from "node:path";
import { derived } from "../../derived.ts";
import { treeOf } from "../../languages/index.ts";
import type { Construct, Field, Flows } from "../../languages/parts/flows.ts";
import { linesOf } from "../../patch/lines.ts";
import type { FileVersion } from "../../schema/patch.ts";
import { firstLine, type SyntaxNode } from "../../syntax/nodes.ts";
import { authenticating, type Call, type Context, type Expression, follow, picking } from "./calls.ts";
import { CREDENTIAL_FILE, URL_HOST } from "./credentials.ts";
import { Value } from "./graph.ts";
import { importsOf, joinName, moduleName, unquote } from "./names.ts";
import { Scope } from "./scope.ts";
import { AUTHENTICATION } from "./vocabulary.ts";

/** Gives a child process its environment, which is where an environment belongs. */
const FOR_CHILD = /(^|\.)[eE]nv$/;

const constructsOf = derived(
  ({ kinds }: Flows) =>
    new Map(
      Object.entries(kinds).flatMap(([construct, names]) =>
        names.split(/\s+/).map((kind) => [kind, construct as Construct]),
      ),
    ),
);

const fieldOf = (node: SyntaxNode, name: string): SyntaxNode | undefined =>
  (node.field(name as never) as SyntaxNode | null) ?? undefined;

/**
 * Builds the graph of where values go, in one walk of each file's tree. The order of statements is ignored.
 * The files are read as one program, and their lines are numbered on from one to the next.
 */
export class Tracer {
  readonly files: FileVersion[];
  readonly sources: Value[] = [];
  /** The literal commands that the program runs. */
  readonly commands: { text: string; line: number }[] = [];
  /** The strings that were read. */
  readonly literals: { text: string; line: number }[] = [];
  readonly #sinks: Value[] = [];
  readonly #flows: Flows;
  readonly #constructs: Map<string, Construct>;
  readonly #context: Context;
  readonly #functions = new Map<string, Expression>();
  /** Functions that have been passed over, to be read when something calls them. */
  readonly #unread = new Map<Value | undefined, () => void>();
  readonly #calls: (Call & { result?: Value })[] = [];
  readonly #isWanted: (definition: SyntaxNode) => boolean;
  #imported = new Map<string | undefined, string>();
  #scope = new Scope();
  #linesBefore = 0;

  constructor(files: FileVersion[], flows: Flows, isWanted: (definition: SyntaxNode) => boolean = () => true) {
    this.files = files;
    this.#flows = flows;
    this.#constructs = constructsOf(flows);
    this.#context = { known: flows.vocabulary, track: this.#track };
    this.#isWanted = isWanted;
    for (const file of files) {
      this.#imported = new Map(importsOf(file).map(({ local, name }) => [local, name]));
      this.#read(treeOf(file) ?? undefined);
      this.#linesBefore += file === files.at(-1) ? 0 : linesOf(file).length;
    }
    const modules = files.slice(1).map(({ path }) => posix.parse(path).name);
    for (const { name, inputs, result, line } of this.#calls) {
      const path = name.split(".");
      const isOwn = path.some((part) => modules.includes(part)) || /^(this|self|Self|\w)\.[^.]+$/.test(name);
      const helper = this.#functions.get(isOwn ? (path.at(-1) as string) : name);
      const readBody = this.#unread.get(helper?.value);
      if (this.#unread.delete(helper?.value)) readBody?.();
      for (const [index, parameter] of helper?.parameters?.entries() ?? [])
        parameter.takes(new Value({ line }).takes(inputs[index]?.value));
      result?.takes(helper?.value);
    }
  }

  /** Whether what was read has a sink that is given something, or a source that goes anywhere. */
  get hasEnd(): boolean {
    const spreads = ({ source, into }: Value) => into.some(({ filter }) => !filter || (source && filter(source)));
    return this.#sinks.some(({ from }) => from.length > 0) || this.sources.some(spreads);
  }

  get isWhole(): boolean {
    return this.#unread.size === 0;
  }

  readonly #track = (value: Value): Value => {
    (value.sink ? this.#sinks : this.sources).push(value);
    return value;
  };

  #line(node: SyntaxNode): number {
    return firstLine(node) + this.#linesBefore;
  }

  #part(node: SyntaxNode, field: Field): SyntaxNode | undefined {
    return this.#flows.fields[field].reduce<SyntaxNode | undefined>(
      (part, name) => part ?? fieldOf(node, name),
      undefined,
    );
  }

  #constructOf(node: SyntaxNode): Construct | undefined {
    return this.#constructs.get(String(node.kind()));
  }

  /** Without comments, which may stand between any two. */
  #parts(node: SyntaxNode | undefined): SyntaxNode[] {
    return node?.namedChildren().filter((child) => !String(child.kind()).includes("comment")) ?? [];
  }

  #namesIn(pattern: string): string[] {
    return (pattern.match(/[A-Za-z_$][\w$]*/g) ?? []).filter((name) => !this.#flows.notBound?.test(name));
  }

  readonly #readers: Record<Construct, (node: SyntaxNode) => Expression> = {
    function: (node) => this.#function(node),
    declaration: (node) => this.#bind(node, true),
    assignment: (node) => this.#bind(node, false),
    loop: (node) => this.#loop(node),
    call: (node) => this.#call(node),
    member: (node) => this.#member(node, this.#read(this.#part(node, "owner")), this.#part(node, "member")?.text()),
    index: (node) => this.#index(node),
    entry: (node) => this.#entry(node),
    name: (node) => this.#name(node),
    string: (node) => this.#string(node),
    return: (node) => ({ value: this.#scope.returned.takes(this.#combine(node).value) }),
    wrapper: (node) => (this.#parts(node).length === 1 ? this.#read(this.#parts(node)[0]) : this.#combine(node)),
    block: (node) => ({
      value: this.#parts(node)
        .map((part) => this.#read(part))
        .at(-1)?.value,
    }),
    statements: (node) => {
      for (const part of node.namedChildren()) this.#read(part);
      return {};
    },
    inert: () => ({}),
  };

  #read(node: SyntaxNode | undefined): Expression {
    if (!node) return {};
    const construct = this.#constructOf(node);
    return construct ? this.#readers[construct](node) : this.#combine(node);
  }

  #combine(node: SyntaxNode): Expression {
    const parts = node.namedChildren().flatMap((part) => {
      const construct = this.#constructOf(part);
      if (construct === "inert") return [];
      return construct ? this.#readers[construct](part) : this.#combine(part);
    });
    const values = parts.flatMap((part) => part.value ?? []);
    const value = values.length > 1 ? values.reduce((all, each) => all.takes(each), new Value()) : values[0];
    return { value, literal: parts[0]?.literal };
  }

  #orEnvironment(node: SyntaxNode, expression: Expression): Expression {
    if (!this.#flows.vocabulary.environment.test(expression.name ?? "")) return expression;
    return {
      name: expression.name,
      value: this.#track(
        new Value({ line: this.#line(node), source: { kind: "environment" } }).takes(expression.value),
      ),
    };
  }

  #name(node: SyntaxNode): Expression {
    const text = node.text();
    const variable = this.#scope.find(text);
    const [first, ...rest] = moduleName(text).split(".");
    const name = [this.#imported.get(first) ?? variable.name ?? first, ...rest].join(".");
    const expression = { ...variable, name, place: variable.value };
    return variable.name ? expression : this.#orEnvironment(node, expression);
  }

  #string(node: SyntaxNode): Expression {
    const [literal, line] = [unquote(node.text()), this.#line(node)];
    this.literals.push({ text: literal, line });
    const file = /^[\w.~-]*[./][\w./-]+$/.test(literal) ? this.#scope.find(`"${literal}"`).value : undefined;
    const value = new Value({ line, host: URL_HOST.exec(literal)?.[1] }).takes(file, this.#combine(node).value);
    const { capturedByString } = this.#flows;
    for (const [, captured = ""] of capturedByString ? literal.matchAll(capturedByString) : [])
      value.takes(this.#scope.find(captured).value);
    if (!literal.includes(" ") && CREDENTIAL_FILE.test(literal))
      this.#track(value).source = { kind: "credential-file" };
    return { value, literal, place: file };
  }

  #member(node: SyntaxNode, owner: Expression, key = ""): Expression {
    const name = joinName(owner.name ?? "", key);
    if (/^(this|self)\.\w+$/.test(name)) {
      const field = this.#scope.find(name);
      return { ...field, name, place: field.value };
    }
    const value =
      owner.value &&
      new Value({ line: this.#line(node), filter: picking(key, this.#flows.vocabulary) }).takes(owner.value);
    return this.#orEnvironment(node, {
      value,
      name,
      place: owner.place,
      connection: owner.connection,
      literal: owner.literal,
    });
  }

  #index(node: SyntaxNode): Expression {
    const [owner = {}, key] = this.#parts(node).map((part) => this.#read(part));
    if (key?.literal !== undefined) return this.#member(node, owner, key.literal);
    // One variable, looked up by a computed name, is tainted only if that name came from the environment itself.
    return this.#flows.vocabulary.environment.test(owner.name ?? "")
      ? { value: key?.value }
      : { value: owner.value, place: owner.place };
  }

  #entry(node: SyntaxNode): Expression {
    const parts = this.#parts(node);
    const key = parts[0]?.text() ?? "";
    const { value } = this.#read(parts.at(-1));
    return { value: AUTHENTICATION.test(key) ? new Value({ filter: authenticating }).takes(value) : value };
  }

  #loop(node: SyntaxNode): Expression {
    this.#bind(node, true);
    return this.#read(fieldOf(node, "body"));
  }

  #bind(node: SyntaxNode, declares: boolean): Expression {
    const target = this.#part(node, "target");
    // In `value as name`, the value has no field, and stands before the name.
    const given = this.#read(this.#part(node, "value") ?? (target?.prev() ? this.#parts(node)[0] : undefined));
    if (!target) return given;
    const text = target.text();
    if (given.parameters) this.#functions.set(text, given);
    const filter = AUTHENTICATION.test(text) ? authenticating : undefined;
    const value = new Value({ line: this.#line(node), filter }).takes(given.value);
    if (/^\w+[.[]/.test(text)) {
      if (!FOR_CHILD.test(text)) this.#read(target).place?.takes(value);
      return {};
    }
    const isUnpacked = text.startsWith("{");
    for (const name of this.#namesIn(text)) {
      const variable = declares ? this.#scope.declare(name) : this.#scope.find(name);
      variable.value.takes(
        isUnpacked ? new Value({ filter: picking(name, this.#flows.vocabulary) }).takes(value) : value,
      );
      if (!isUnpacked)
        Object.assign(variable, { name: given.name, connection: given.connection, literal: given.literal });
      if (given.place !== given.value) given.place?.takes(variable.value);
    }
    return {};
  }

  #function(node: SyntaxNode): Expression {
    const scope = new Scope(this.#scope);
    const list = fieldOf(node, "parameters") ?? fieldOf(node, "parameter");
    const declared = list && this.#constructOf(list) === "name" ? [list] : this.#parts(list);
    const parameters = declared
      .filter((parameter) => !this.#flows.receiver?.test(parameter.text()))
      .map((parameter) => {
        const given = new Value();
        for (const name of this.#namesIn((this.#part(parameter, "parameter") ?? parameter).text()))
          scope.declare(name).value.takes(given);
        return given;
      });
    const readBody = (): void => {
      const outer = this.#scope;
      this.#scope = scope;
      scope.returned.takes(this.#read(fieldOf(node, "body")).value);
      this.#scope = outer;
    };
    if (this.#isWanted(node)) readBody();
    else this.#unread.set(scope.returned, readBody);
    const helper = { value: scope.returned, parameters };
    this.#functions.set(fieldOf(node, "name")?.text() ?? "(anonymous)", helper);
    return helper;
  }

  #call(node: SyntaxNode): Expression {
    const callee = this.#part(node, "callee");
    const receiver = callee ? this.#read(callee) : this.#readers.member(node);
    const literalsBefore = this.literals.length;
    const inputs = this.#parts(fieldOf(node, "arguments")).map((argument) => this.#read(argument));
    const call = { name: receiver.name ?? "", receiver, inputs, line: this.#line(node) };
    const { startsProcess, evaluates } = this.#flows.vocabulary;
    if (startsProcess.test(call.name) || evaluates?.test(call.name)) {
      const written = this.literals.slice(literalsBefore).map(({ text }) => text);
      const texts = [...written, ...inputs.flatMap((input) => input.literal ?? [])];
      for (const text of new Set(texts.filter((each) => /\s/.test(each))))
        this.commands.push({ text: text.replace(/\\(["'])/g, "$1"), line: call.line });
    }
    const result = follow(call, this.#context);
    this.#calls.push({ ...call, result: result.value });
    return result;
  }
}
