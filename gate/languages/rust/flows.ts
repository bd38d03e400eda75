import { field, shaped } from "../../syntax/query-rules.ts";
import { endingIn, exactly, type Flows } from "../parts/flows.ts";
import { FUNCTION_KINDS, grammar } from "./grammar.ts";

const VERB = "(get|post|put|patch|request|send)";

const renaming = (name: `$${string}`) => shaped("use_as_clause", { path: name, alias: "$LOCAL" });

const imports = grammar.query({
  rule: {
    any: [
      {
        kind: "scoped_identifier",
        inside: { kind: "use_declaration" },
        all: [field("path", "$MODULE"), field("name", "$NAME")],
      },
      { ...renaming("$MODULE"), inside: { kind: "use_declaration" } },
      {
        any: [{ kind: "identifier", pattern: "$NAME" }, renaming("$NAME")],
        inside: { kind: "use_list", inside: field("path", "$MODULE") },
      },
      { kind: "use_wildcard", has: { pattern: "$MODULE" } },
      shaped("mod_item", { name: "$MODULE" }),
    ],
  },
  matches: ["use std::env::vars;", "use std::process::Command as C;", "use std::env::{var, vars as all};", "mod a;"],
  ignores: ["fn a() { std::env::vars(); }"],
});

export const flows: Flows = {
  kinds: {
    function: FUNCTION_KINDS,
    declaration: "let_declaration let_condition const_item static_item",
    assignment: "assignment_expression compound_assignment_expr",
    loop: "for_expression",
    call: "call_expression",
    member: "field_expression",
    index: "index_expression",
    name: "identifier scoped_identifier type_identifier self",
    string: "string_literal raw_string_literal",
    return: "return_expression",
    wrapper: "await_expression parenthesized_expression try_expression reference_expression",
    block: "block",
    inert: "line_comment block_comment use_declaration attribute_item struct_item enum_item",
  },
  fields: {
    target: ["left", "name", "pattern"],
    value: ["right", "value"],
    owner: ["value"],
    member: ["field"],
    callee: ["function"],
    parameter: ["pattern"],
  },
  vocabulary: {
    environment: endingIn("env.vars(_os)?"),
    readsVariable: endingIn("env.var(_os)?"),
    network: endingIn(
      `fetch|(https?|reqwest|blocking|ureq)(.\\w*(Client|new))*.${VERB}`,
      `(\\w*[hH]ttp_?[cC]lient|socket)(.\\w+)*.${VERB}|TcpStream.connect`,
    ),
    evaluates: exactly("eval|exec|\\w*[eE]ngine(\\w*.\\w+)*.eval"),
    startsProcess: endingIn("Command.new(.\\w+)*"),
    addsArguments: endingIn("args?"),
    decodes: endingIn("(base64|hex|\\w*STANDARD).decode"),
    fillsFirstArgument: endingIn("fs.write\\w*"),
    fillsLastArgument: endingIn("io.copy|read_to_\\w+"),
    opensFile: endingIn("open|File.create"),
    keepsText: endingIn("\\w*encode\\w*|to_string|trim|join|concat|format|unwrap\\w*|expect|clone|append|push"),
  },
  imports,
  receiver: /^&?(mut )?self$/,
  notBound: /^(err|_|mut|Ok|Some)$/,
  capturedByString: /\{(\w+)[:}]/g,
  scripts: { interpreters: /\b(rust-script|cargo)\b/, ending: ".rs" },
};
