import { Grammar } from "./grammar.ts";
import { firstLine, kindOf, type SyntaxNode } from "./nodes.ts";

export const shellGrammar = new Grammar({ bash: [".sh", ".bash"] });

export interface Word {
  /** As written. */
  text: string;
  /** Without its quotes and escapes. Variables and substitutions stay as written. */
  value: string;
  /** The variables that it expands. A workflow's `${{ a.b }}` counts as a variable `a.b`. */
  variables: string[];
  /** The commands of its `$(…)`, backquotes and `<(…)`. */
  substitutions: Command[];
}

export interface Redirect {
  /** With its descriptor: `>`, `2>&`, `<`, `<<`, `<<<`. */
  operator: string;
  /** A file, a descriptor, or the text of a here-document or here-string. */
  target: Word;
  /** Where the target starts. */
  line: number;
}

/** A line break is `;`. */
export type Joint = "|" | "&&" | "||" | ";" | "&";

/** One simple command. */
export interface Command {
  /** The program and its arguments. A bare assignment has none. */
  words: Word[];
  /** Those before the program, and those that `export`, `local` and the like make. */
  assignments: { name: string; value: Word }[];
  /** Its own, and those of the groups and loops around it. */
  redirects: Redirect[];
  line: number;
  /** How it is joined to its neighbours. What follows a group follows the group's last command. */
  before: Joint;
  after: Joint;
  /** The commands whose output is piped into it. */
  pipedFrom: Command[];
  /** What it stands in, outermost first. A "condition" is the test of an `if` or a `while`. */
  within: Enclosure[];
}

export type Enclosure = "subshell" | "group" | "if" | "case" | "loop" | "function" | "condition" | "negation";

const ENCLOSURES: Record<string, Enclosure> = {
  subshell: "subshell",
  compound_statement: "group",
  if_statement: "if",
  case_statement: "case",
  for_statement: "loop",
  c_style_for_statement: "loop",
  while_statement: "loop",
  function_definition: "function",
  negated_command: "negation",
};
const JOINTS: Record<string, Joint> = { "|": "|", "|&": "|", "&&": "&&", "||": "||", ";": ";", "&": "&" };
const SIMPLE = /^(command|(declaration|unset|test)_command|variable_assignments?)$/;
const WORKFLOW_EXPRESSION = /\$\{\{.{0,500}?\}\}/gs;

/** A workflow fills in its expressions before the shell starts, so each is parsed as a variable of the same length. */
const parse = (script: string): SyntaxNode =>
  shellGrammar.parse(script.replace(WORKFLOW_EXPRESSION, ({ length }) => `\${${"_".repeat(length - 3)}}`));

/** The parser marks what it skips as an error, and puts in an empty node for what is missing. */
const MISTAKE = shellGrammar.query({
  rule: {
    any: [
      { kind: "ERROR" },
      { regex: "^$", not: { any: ["program", "heredoc_body", "heredoc_content"].map((kind) => ({ kind })) } },
    ],
  },
  matches: ["a 'b", "a=(b", "cat <<E\nb\n"],
  ignores: ["", "a ''", "cat <<E\n$b\nE\n"],
});

/** Whether the grammar read all of it. From a script with errors, `commandsOf` gives what the parser recovered. */
export const isWellFormed = (script: string): boolean => MISTAKE.findAll(parse(script)).length === 0;

/** A script's simple commands, in the order in which they are written. Those of a substitution are in its word. */
export const commandsOf = (script: string, startLine = 1): Command[] =>
  new Reader(script.replace(/^\uFEFF/, "").replaceAll("\r\n", "\n"), startLine).commands();

export const wordsOf = ({ words, assignments, redirects }: Command): Word[] => [
  ...assignments.map(({ value }) => value),
  ...words,
  ...redirects.map(({ target }) => target),
];

/** The commands with those of their substitutions, which run first. */
export const withSubstitutions = (commands: Command[]): Command[] =>
  commands.flatMap((command) => [
    ...withSubstitutions(wordsOf(command).flatMap((word) => word.substitutions)),
    command,
  ]);

/** The commands of one script or substitution, as they are met. */
class Sequence {
  readonly commands: Command[] = [];
  joint: Joint = ";";
  pipedFrom: Command[] = [];

  add(parts: Omit<Command, "before" | "after" | "pipedFrom">): Command {
    const command: Command = { ...parts, before: this.joint, after: ";", pipedFrom: this.pipedFrom };
    this.commands.push(command);
    this.joint = ";";
    return command;
  }

  join(joint: Joint): void {
    const last = this.commands.at(-1);
    if (last) last.after = joint;
    this.joint = joint;
  }
}

class Reader {
  readonly #script: string;
  readonly #startLine: number;

  constructor(script: string, startLine: number) {
    this.#script = script;
    this.#startLine = startLine;
  }

  commands(scope = parse(this.#script)): Command[] {
    const sequence = new Sequence();
    for (const child of scope.children()) this.#statement(child, sequence, []);
    return sequence.commands;
  }

  #text(node: SyntaxNode): string {
    const { start, end } = node.range();
    return this.#script.slice(start.index, end.index);
  }

  #line(node: SyntaxNode): number {
    return firstLine(node) + this.#startLine - 1;
  }

  /** Adds a statement's commands, and gives those whose output is the statement's. */
  #statement(node: SyntaxNode, sequence: Sequence, within: Enclosure[], piped: Command[] = []): Command[] {
    const kind = kindOf(node);
    const joint = JOINTS[kind];
    if (joint) sequence.join(joint);
    if (SIMPLE.test(kind)) return [this.#simple(node, sequence, within)];
    if (kind === "pipeline") return this.#pipeline(node, sequence, within, piped);
    if (kind === "redirected_statement" || kind === "file_redirect") return this.#redirected(node, sequence, within);
    const enclosure = ENCLOSURES[kind];
    const inside = enclosure ? [...within, enclosure] : within;
    let isCondition = false;
    const outputs = node.children().map((child) => {
      if (/^(then|do_group)$/.test(kindOf(child))) isCondition = false;
      const output = this.#statement(child, sequence, isCondition ? [...inside, "condition"] : inside);
      if (/^(if|elif|while|until)$/.test(kindOf(child))) isCondition = true;
      return output;
    });
    return kind === "list" ? (outputs.at(-1) ?? []) : outputs.flat();
  }

  #pipeline(node: SyntaxNode, sequence: Sequence, within: Enclosure[], piped: Command[]): Command[] {
    const outer = sequence.pipedFrom;
    let output = piped;
    for (const child of node.children().filter((each) => kindOf(each) !== "comment")) {
      const isPipe = kindOf(child) in JOINTS;
      if (isPipe) sequence.pipedFrom = output;
      const made = this.#statement(child, sequence, within);
      if (!isPipe) output = made;
    }
    sequence.pipedFrom = outer;
    return output;
  }

  #redirected(node: SyntaxNode, sequence: Sequence, within: Enclosure[]): Command[] {
    const parts = kindOf(node) === "file_redirect" ? [node] : node.children();
    const [body] = parts.filter((part) => !kindOf(part).endsWith("_redirect"));
    let output = body
      ? this.#statement(body, sequence, within)
      : [sequence.add({ words: [], assignments: [], redirects: [], line: this.#line(node), within })];
    for (const redirect of parts.filter((part) => kindOf(part).endsWith("_redirect"))) {
      for (const command of output) this.#redirect(redirect, command);
      // The grammar hangs the rest of the line under a here-document's opening.
      for (const rest of kindOf(redirect) === "heredoc_redirect" ? redirect.children() : []) {
        if (!/^(&&|\|\||pipeline|list|subshell|\w*command|\w+_statement)$/.test(kindOf(rest))) continue;
        const made = this.#statement(rest, sequence, within, output);
        if (made.length > 0) output = made;
      }
    }
    return output;
  }

  #redirect(node: SyntaxNode, command: Command): void {
    const parts = node.children();
    const add = (operator: string, target: Word, at = node) =>
      command.redirects.push({ operator, target, line: this.#line(at) });
    if (kindOf(node) === "heredoc_redirect") {
      const body = parts.find((part) => kindOf(part) === "heredoc_body");
      const isLiteral = /["'\\]/.test(parts.find((part) => kindOf(part) === "heredoc_start")?.text() ?? "");
      if (body) add("<<", this.#document(body, isLiteral), body);
      for (const part of parts) if (kindOf(part) === "file_redirect") this.#redirect(part, command);
      return;
    }
    const end = parts.findIndex((part) => !part.isNamed()) + 1;
    const [target = EMPTY, ...more] = parts.slice(end).map((part) => this.#word(part));
    add(
      parts
        .slice(0, end)
        .map((part) => part.text())
        .join(""),
      target,
    );
    // The grammar takes the arguments after a redirect for more targets.
    command.words.push(...more);
  }

  #document(body: SyntaxNode, isLiteral: boolean): Word {
    const text = this.#text(body);
    if (isLiteral) return { ...EMPTY, text, value: text };
    const { variables, substitutions } = this.#word(body);
    // The grammar does not look for backquotes in a here-document.
    const backquoted = [...text.matchAll(/(?<!\\)`([^`]+)`/g)].flatMap(({ 1: inner = "", index }) =>
      commandsOf(inner, this.#line(body) + text.slice(0, index).split("\n").length - 1),
    );
    return { text, value: text, variables, substitutions: [...substitutions, ...backquoted] };
  }

  #simple(node: SyntaxNode, sequence: Sequence, within: Enclosure[]): Command {
    const command = sequence.add({ words: [], assignments: [], redirects: [], line: this.#line(node), within });
    const take = (part: SyntaxNode): void => {
      const kind = kindOf(part);
      if (kind === "variable_assignment") {
        const [name, , value] = part.children();
        command.assignments.push({ name: name?.text() ?? "", value: value ? this.#word(value) : EMPTY });
      } else if (kind.endsWith("_redirect")) this.#redirect(part, command);
      else if (kind.endsWith("_expression")) part.children().forEach(take);
      else if (kind !== "comment") command.words.push(this.#word(part));
    };
    (kindOf(node) === "variable_assignment" ? [node] : node.children()).forEach(take);
    return command;
  }

  #word(node: SyntaxNode): Word {
    const [kind, text] = [kindOf(node), this.#text(node)];
    const word = { ...EMPTY, text, value: text };
    if (kind === "word") return { ...word, value: text.replace(/\\(.)/gs, "$1") };
    if (kind === "raw_string" || kind === "ansi_c_string") return { ...word, value: text.replace(/^\$?'|'$/g, "") };
    if (kind.endsWith("_substitution")) return { ...word, substitutions: this.commands(node) };
    if (text.startsWith("${{") && kind === "expansion") return { ...word, variables: [text.slice(3, -2).trim()] };
    const children = node.children();
    const parts = children.map((child) => this.#word(child));
    const own = kind.endsWith("expansion") ? children.filter((child) => kindOf(child).endsWith("variable_name")) : [];
    const variables = [...own.map((name) => name.text()), ...parts.flatMap((part) => part.variables)];
    const substitutions = parts.flatMap((part) => part.substitutions);
    if (kind === "string") word.value = text.slice(1, -1).replace(/\\\n|\\(["$`\\])/g, "$1");
    if (kind === "concatenation" || kind === "command_name") word.value = parts.map((part) => part.value).join("");
    return { ...word, variables, substitutions };
  }
}

const EMPTY: Word = { text: "", value: "", variables: [], substitutions: [] };

const SPLIT_INTO_WORDS =
  /^(list|pipeline|redirected_statement|(negated_|declaration_|unset_)?command|variable_assignments)$/;

/**
 * The steps that a script takes one after another, for writing it out again: each as its words and operators, as written.
 * A group, a branch or a loop is one word. So is a whole script that has an error or a here-document.
 */
export function stepsOf(script: string): string[][] {
  const root = parse(script);
  if (!isWellFormed(script) || root.find({ rule: { kind: "heredoc_redirect" } })) return [[script]];
  const tokensOf = (node: SyntaxNode): string[] => {
    const [kind, { start, end }] = [kindOf(node), node.range()];
    if (kind === "comment") return [];
    if (SPLIT_INTO_WORDS.test(kind)) return node.children().flatMap(tokensOf);
    if (!kind.endsWith("_redirect")) return [script.slice(start.index, end.index)];
    const tokens = node.children().flatMap(tokensOf);
    return node.child(0)?.isNamed() ? [tokens.slice(0, 2).join(""), ...tokens.slice(2)] : tokens;
  };
  const steps: string[][] = [];
  for (const statement of root.children()) {
    if (kindOf(statement) !== "&" && steps.at(-1)?.at(-1) !== "&") steps.push([]);
    for (const token of tokensOf(statement)) {
      if (token === "&&" || token === ";") steps.push([]);
      else steps.at(-1)?.push(token);
    }
  }
  return steps.filter((words) => words.length > 0);
}
