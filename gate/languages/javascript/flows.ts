import { field, shaped } from "../../syntax/query-rules.ts";
import { endingIn, exactly, type Flows } from "../parts/flows.ts";
import { FUNCTION_KINDS, grammar } from "./grammar.ts";

const VERB = "(get|post|put|patch|request|send|stream)";
const PAGE = /\.(html?|vue|svelte|astro)$/i;
const SCRIPT_ELEMENT = /(<script\b[^>]{0,500}>)([\s\S]*?)(?=<\/script|$)|[^<\n]+|</gi;

const inImport = { kind: "import_statement", stopBy: "end", has: { field: "source", pattern: "$MODULE" } } as const;
const unpacksModule = {
  kind: "object_pattern",
  inside: {
    kind: "variable_declarator",
    has: {
      field: "value",
      any: [
        { pattern: "require($MODULE)" },
        { pattern: "await import($MODULE)" },
        { kind: "identifier", pattern: "$MODULE" },
      ],
    },
  },
};

const imports = grammar.query({
  rule: {
    any: [
      {
        kind: "import_specifier",
        inside: inImport,
        ...field("name", "$NAME"),
        any: [field("alias", "$LOCAL"), { kind: "import_specifier" }],
      },
      { kind: "namespace_import", inside: inImport, has: { kind: "identifier", pattern: "$LOCAL" } },
      { kind: "import_clause", inside: inImport, has: { kind: "identifier", pattern: "$LOCAL" } },
      { kind: "shorthand_property_identifier_pattern", pattern: "$NAME", inside: unpacksModule },
      {
        kind: "pair_pattern",
        inside: unpacksModule,
        all: [field("key", "$NAME"), field("value", "$LOCAL")],
      },
      shaped("import_statement", { source: "$MODULE" }),
      { pattern: "require($MODULE)" },
    ],
  },
  matches: ['import { a as b } from "c";', 'import * as a from "b";', "const { env } = process;", 'require("a");'],
  ignores: ["const { a } = b();", "const text = 'import a from \"b\"';"],
});

export const flows: Flows = {
  kinds: {
    function: FUNCTION_KINDS,
    declaration: "variable_declarator",
    assignment: "assignment_expression augmented_assignment_expression",
    loop: "for_in_statement",
    call: "call_expression new_expression",
    member: "member_expression",
    index: "subscript_expression",
    entry: "pair",
    name: "identifier shorthand_property_identifier this import",
    string: "string template_string",
    return: "return_statement",
    wrapper: "await_expression parenthesized_expression",
    statements: "statement_block",
    inert: "comment import_statement type_annotation interface_declaration type_alias_declaration",
  },
  fields: {
    target: ["left", "name"],
    value: ["right", "value"],
    owner: ["object"],
    member: ["property"],
    callee: ["function", "constructor"],
    parameter: ["pattern"],
  },
  vocabulary: {
    environment: endingIn("(process|Bun|Deno).env"),
    network: endingIn(
      "(\\w+-)?fetch|sendBeacon|axios|got|ky|WebSocket|Socket",
      `(https?|axios|got|ky|undici|superagent)(.\\w*(Client|create))*.${VERB}`,
      `(\\w*[hH]ttp_?[cC]lient|xhr|XMLHttpRequest|socket)(.\\w+)*.${VERB}`,
      "(net|tls).(connect|createConnection)|dns(.promises)?.(lookup|resolve\\w*)",
    ),
    evaluates: exactly(
      "((globalThis|window|global).)?(eval|exec|Function)",
      "vm.(runIn\\w+|Script|compileFunction)|import|require",
    ),
    startsProcess: endingIn(
      "(child_process|cp|shell|shelljs).(exec|spawn|fork)\\w*|execSync|execFile\\w*|spawn(Sync)?|execa\\w*",
    ),
    ownInterpreter: exactly("process.execPath"),
    decodes: endingIn("atob|fromCharCode|(base64|hex).decode|zlib.\\w+Sync"),
    decodesByArgument: endingIn("Buffer(.from)?"),
    fillsFirstArgument: endingIn("writeFile\\w*|fs.write\\w*|Object.assign"),
    fillsLastArgument: endingIn("pipe"),
    opensFile: endingIn("open|createWriteStream"),
    keepsText: endingIn(
      "stringify|btoa|\\w*[eE]ncode\\w*|toString|String|Buffer.from|URLSearchParams|trim|join|concat|append|push",
    ),
    loadsModule: exactly("require"),
    callsBack: endingIn("then|map|forEach"),
  },
  imports,
  scripts: { interpreters: /\b(node|nodejs|deno|bun|tsx|zx|require)\b/, ending: ".ts" },
  embeddedIn: (path, text) =>
    PAGE.test(path)
      ? text.replace(SCRIPT_ELEMENT, (_, tag = "", script = "") => `${tag.replace(/[^\n]/g, "")}${script}`)
      : undefined,
};
