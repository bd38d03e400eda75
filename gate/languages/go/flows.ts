import { field } from "../../syntax/query-rules.ts";
import { endingIn, type Flows } from "../parts/flows.ts";
import { FUNCTION_KINDS, grammar } from "./grammar.ts";

export const flows: Flows = {
  kinds: {
    function: FUNCTION_KINDS,
    declaration: "short_var_declaration var_spec const_spec range_clause",
    assignment: "assignment_statement",
    call: "call_expression",
    member: "selector_expression",
    index: "index_expression",
    entry: "keyed_element",
    name: "identifier type_identifier",
    string: "interpreted_string_literal raw_string_literal",
    return: "return_statement",
    wrapper: "parenthesized_expression expression_list",
    statements: "block",
    inert: "comment import_declaration type_declaration",
  },
  fields: {
    target: ["left", "name"],
    value: ["right", "value"],
    owner: ["operand"],
    member: ["field"],
    callee: ["function"],
    parameter: ["name"],
  },
  vocabulary: {
    environment: endingIn("(os|syscall).Environ"),
    readsVariable: endingIn("os.(Getenv|LookupEnv)"),
    network: endingIn(
      "fetch|(http|DefaultClient)(.\\w*Client)*.(Get|Post|PostForm|Do)|\\w*[hH]ttp_?[cC]lient(.\\w+)*.(Get|Post|PostForm|Do)",
      "[cC]lient.(Do|PostForm)|http.NewRequest(WithContext)?|(net|tls).Dial|net.Lookup\\w+|Socket",
    ),
    startsProcess: endingIn("os.StartProcess|exec.Command(Context)?|syscall.Exec|plugin.Open"),
    takesContextFirst: endingIn("CommandContext"),
    decodes: endingIn("DecodeString"),
    fillsFirstArgument: endingIn("WriteFile|writeFile\\w*|io.Copy|Fprint\\w*"),
    opensFile: endingIn("os.(Create|OpenFile)"),
    keepsText: endingIn("Marshal|\\w*[eE]ncode\\w*|String|Join|Sprintf|New(Reader|Buffer\\w*)|append"),
  },
  imports: grammar.query({
    rule: {
      kind: "import_spec",
      ...field("path", "$MODULE"),
      any: [field("name", "$LOCAL"), { kind: "import_spec" }],
    },
    matches: ['package a\nimport h "net/http"', 'package a\nimport (\n\t"os"\n)'],
    ignores: ['package a\nvar h = "net/http"'],
  }),
  sharesFolder: true,
  notBound: /^(err|_)$/,
};
