import { field } from "../../syntax/query-rules.ts";
import { endingIn, exactly, type Flows } from "../parts/flows.ts";
import { FUNCTION_KINDS, grammar } from "./grammar.ts";

export const flows: Flows = {
  kinds: {
    function: FUNCTION_KINDS,
    declaration: "variable_declarator resource",
    assignment: "assignment_expression",
    loop: "enhanced_for_statement",
    call: "method_invocation object_creation_expression",
    member: "field_access",
    name: "identifier scoped_identifier type_identifier this",
    string: "string_literal",
    return: "return_statement",
    wrapper: "parenthesized_expression",
    statements: "block constructor_body",
    inert: "line_comment block_comment import_declaration",
  },
  fields: {
    target: ["left", "name"],
    value: ["right", "value"],
    owner: ["object"],
    member: ["field", "name"],
    callee: ["type"],
    parameter: ["name"],
  },
  vocabulary: {
    environment: endingIn("System.getenv"),
    readsVariable: endingIn("System.getenv"),
    network: endingIn(
      "fetch|(http|\\w*[hH]ttp_?[cC]lient|socket)(.\\w+)*.(get|post|put|patch|request|send|stream)(Async)?",
      "HttpRequest.newBuilder|Socket|WebSocket|open(Stream|Connection)",
    ),
    evaluates: exactly("eval|exec|\\w*[eE]ngine(\\w*.\\w+)*.eval"),
    startsProcess: endingIn("getRuntime.exec|ProcessBuilder|defineClass"),
    decodes: endingIn("get\\w*Decoder.decode"),
    fillsFirstArgument: endingIn("Files.write\\w*"),
    fillsLastArgument: endingIn("Files.copy"),
    opensFile: endingIn("FileOutputStream"),
    keepsText: endingIn("\\w*[eE]ncode\\w*|toString|String|trim|strip|join|concat|format|ofString|append"),
  },
  imports: grammar.query({
    rule: {
      kind: "scoped_identifier",
      inside: { kind: "import_declaration" },
      all: [field("scope", "$MODULE"), field("name", "$NAME")],
    },
    matches: ["import static java.lang.System.getenv;", "import a.B;"],
    ignores: ["package a.b;"],
  }),
  sharesFolder: true,
  scripts: { interpreters: /\bjava\b/, ending: ".java" },
};
