import { firstLine, type SyntaxNode } from "../../syntax/nodes.ts";
import { authenticating, type Call, type Expression, follow, picking } from "./calls.ts";
import { CREDENTIAL_FILE, URL_HOST } from "./credentials.ts";
import { Value } from "./graph.ts";
import { importedNames, joinName, moduleName, partOf, partsOf, unquote } from "./names.ts";
import { Scope } from "./scope.ts";
import { CONSTRUCTS, type Construct } from "./syntax-kinds.ts";
import { AUTHENTICATION, ENVIRONMENT, EVALUATES, STARTS_PROCESS } from "./vocabulary.ts";

const OWNER = ["object", "operand", "value"];
/** Gives a child process its environment, which is where an environment belongs. */
const FOR_CHILD = /(^|\.)[eE]nv$/;

/** Builds the graph of where a file's values go, in one walk of its syntax tree. The order of statements is ignored. */
export class Tracer {
  readonly sources: Value[] = [];
  /** The literal commands that the file runs. */
  readonly commands: { text: string; line: number }[] = [];
  readonly #imported: Map<string, string>;
  readonly #functions = new Map<string, Expression>();
  readonly #calls: (Call & { result?: Value })[] = [];
  readonly #matters: (definition: SyntaxNode) => boolean;
  #scope = new Scope();

  constructor(root: SyntaxNode, matters: (definition: SyntaxNode) => boolean) {
    this.#matters = matters;
    this.#imported = importedNames(root.text());
    this.#read(root);
    for (const { name, inputs, result, line } of this.#calls) {
      const helper = this.#functions.get(name.replace(/^(this|self|Self|\w)\./, ""));
      for (const [index, parameter] of helper?.parameters?.entries() ?? [])
        parameter.takes(new Value({ line }).takes(inputs[index]?.value));
      result?.takes(helper?.value);
    }
  }

  readonly #track = (value: Value): Value => {
    this.sources.push(value);
    return value;
  };

  readonly #readers: Record<Construct, (node: SyntaxNode) => Expression> = {
    function: (node) => (this.#matters(node) ? this.#function(node) : {}),
    declaration: (node) => this.#bind(node, true),
    assignment: (node) => this.#bind(node, false),
    loop: (node) => (partOf(node, "right", "value") ? this.#loop(node) : this.#combine(node)),
    call: (node) => this.#call(node),
    member: (node) =>
      this.#member(node, this.#read(partOf(node, ...OWNER)), partOf(node, "property", "attribute", "field")?.text()),
    index: (node) => this.#index(node),
    entry: (node) => this.#entry(node),
    name: (node) => this.#name(node),
    string: (node) => this.#string(node),
    return: (node) => ({ value: this.#scope.returned.takes(this.#combine(node).value) }),
    wrapper: (node) => (partsOf(node).length === 1 ? this.#read(partsOf(node)[0]) : this.#combine(node)),
    inert: () => ({}),
  };

  #read(node: SyntaxNode | undefined): Expression {
    if (!node) return {};
    const construct = CONSTRUCTS.get(String(node.kind()));
    return construct ? this.#readers[construct](node) : this.#combine(node);
  }

  #combine(node: SyntaxNode): Expression {
    const parts = partsOf(node).map((part) => this.#read(part));
    const values = parts.flatMap((part) => part.value ?? []);
    const value = values.length > 1 ? values.reduce((all, each) => all.takes(each), new Value()) : values[0];
    return { value, literal: parts[0]?.literal };
  }

  #orEnvironment(node: SyntaxNode, expression: Expression): Expression {
    if (!ENVIRONMENT.test(expression.name ?? "")) return expression;
    return {
      name: expression.name,
      value: this.#track(
        new Value({ line: firstLine(node), source: { taint: "environment" } }).takes(expression.value),
      ),
    };
  }

  #name(node: SyntaxNode): Expression {
    const text = node.text();
    const variable = this.#scope.find(text);
    const name = this.#imported.get(text) ?? variable.name ?? moduleName(text);
    const expression = { ...variable, name, place: variable.value };
    return variable.name ? expression : this.#orEnvironment(node, expression);
  }

  #string(node: SyntaxNode): Expression {
    const literal = unquote(node.text());
    const file = /^[\w.~-]*[./][\w./-]+$/.test(literal) ? this.#scope.find(`"${literal}"`).value : undefined;
    const value = new Value({ line: firstLine(node), host: URL_HOST.exec(literal)?.[1] }).takes(
      file,
      this.#combine(node).value,
    );
    if (node.kind() === "string_literal") {
      for (const [, captured = ""] of literal.matchAll(/\{(\w+)[:}]/g)) value.takes(this.#scope.find(captured).value);
    }
    if (!literal.includes(" ") && CREDENTIAL_FILE.test(literal))
      this.#track(value).source = { taint: "credential-file" };
    return { value, literal, place: file };
  }

  #member(node: SyntaxNode, owner: Expression, key = ""): Expression {
    const name = joinName(owner.name ?? "", key);
    if (/^(this|self)\.\w+$/.test(name)) {
      const field = this.#scope.find(name);
      return { ...field, name, place: field.value };
    }
    const value = owner.value && new Value({ line: firstLine(node), filter: picking(key) }).takes(owner.value);
    return this.#orEnvironment(node, {
      value,
      name,
      place: owner.place,
      connection: owner.connection,
      literal: owner.literal,
    });
  }

  #index(node: SyntaxNode): Expression {
    const [owner = {}, key] = partsOf(node).map((part) => this.#read(part));
    if (key?.literal !== undefined) return this.#member(node, owner, key.literal);
    // One variable, looked up by a computed name, is tainted only if that name came from the environment itself.
    return ENVIRONMENT.test(owner.name ?? "") ? { value: key?.value } : { value: owner.value, place: owner.place };
  }

  #entry(node: SyntaxNode): Expression {
    const parts = partsOf(node);
    const key = parts[0]?.text() ?? "";
    const { value } = this.#read(parts.at(-1));
    return { value: AUTHENTICATION.test(key) ? new Value({ filter: authenticating }).takes(value) : value };
  }

  #loop(node: SyntaxNode): Expression {
    this.#bind(node, true);
    return this.#read(partOf(node, "body"));
  }

  #bind(node: SyntaxNode, declares: boolean): Expression {
    const target = partOf(node, "left", "name", "pattern", "alias");
    const given = this.#read(node.kind() === "as_pattern" ? partsOf(node)[0] : partOf(node, "right", "value"));
    if (!target) return given;
    const text = target.text();
    if (given.parameters) this.#functions.set(text, given);
    const filter = AUTHENTICATION.test(text) ? authenticating : undefined;
    const value = new Value({ line: firstLine(node), filter }).takes(given.value);
    if (/^\w+[.[]/.test(text)) {
      if (!FOR_CHILD.test(text)) this.#read(target).place?.takes(value);
      return {};
    }
    const isUnpacked = text.startsWith("{");
    for (const name of namesIn(text)) {
      const variable = declares ? this.#scope.declare(name) : this.#scope.find(name);
      variable.value.takes(isUnpacked ? new Value({ filter: picking(name) }).takes(value) : value);
      if (!isUnpacked)
        Object.assign(variable, { name: given.name, connection: given.connection, literal: given.literal });
      if (given.place !== given.value) given.place?.takes(variable.value);
    }
    return {};
  }

  #function(node: SyntaxNode): Expression {
    const outer = this.#scope;
    const scope = new Scope(outer);
    const list = partOf(node, "parameters", "parameter");
    const declared = (list?.kind() === "identifier" ? [list] : partsOf(list)).filter(
      (each) => !/^&?(mut )?(self|cls)$/.test(each.text()),
    );
    const parameters = declared.map((parameter) => {
      const given = new Value();
      for (const name of namesIn((partOf(parameter, "name", "pattern") ?? parameter).text()))
        scope.declare(name).value.takes(given);
      return given;
    });
    this.#scope = scope;
    const body = partOf(node, "body");
    const statements = /block$/.test(String(body?.kind())) ? partsOf(body) : [body];
    const last = statements.map((statement) => this.#read(statement)).at(-1);
    if (!/(statement|declaration|list)$/.test(String(statements.at(-1)?.kind()))) scope.returned.takes(last?.value);
    this.#scope = outer;
    const helper = { value: scope.returned, parameters };
    this.#functions.set(partOf(node, "name")?.text() ?? "(anonymous)", helper);
    return helper;
  }

  #call(node: SyntaxNode): Expression {
    const callee = partOf(node, "function", "constructor", "type");
    const receiver = callee
      ? this.#read(callee)
      : this.#member(node, this.#read(partOf(node, "object")), partOf(node, "name")?.text());
    const inputs = partsOf(partOf(node, "arguments")).map((argument) => this.#read(argument));
    const call = { name: receiver.name ?? "", receiver, inputs, line: firstLine(node) };
    if (STARTS_PROCESS.test(call.name) || EVALUATES.test(call.name)) {
      const strings =
        partOf(node, "arguments")
          ?.text()
          .match(/"(?:[^"\\\n]|\\.)*"|'[^'\n]*'|`[^`]*`/g) ?? [];
      for (const text of [...strings.map(unquote), ...inputs.flatMap((input) => input.literal ?? [])])
        this.commands.push({ text, line: call.line });
    }
    const result = follow(call, this.#track);
    this.#calls.push({ ...call, result: result.value });
    return result;
  }
}

const namesIn = (pattern: string): string[] =>
  (pattern.match(/[A-Za-z_$][\w$]*/g) ?? []).filter((name) => !/^(err|_|mut|Ok|Some)$/.test(name));
