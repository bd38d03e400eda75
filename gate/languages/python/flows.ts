import { shaped } from "../../syntax/query-rules.ts";
import { endingIn, exactly, type Flows } from "../parts/flows.ts";
import { FUNCTION_KINDS, grammar } from "./grammar.ts";

const VERB = "(get|post|put|patch|request|send|stream)";

const renaming = (name: `$${string}`) => shaped("aliased_import", { name, alias: "$LOCAL" });

const imports = grammar.query({
  rule: {
    any: [
      {
        any: [{ kind: "dotted_name", pattern: "$NAME" }, renaming("$NAME"), { kind: "wildcard_import" }],
        follows: { regex: "^import$", stopBy: "end" },
        inside: shaped("import_from_statement", { module_name: "$MODULE" }),
      },
      { any: [{ kind: "dotted_name", pattern: "$MODULE" }, renaming("$MODULE")], inside: { kind: "import_statement" } },
    ],
  },
  matches: ["from os import environ as e", "from a import (\n  b,\n)", "import a as b", "from .a import *"],
  ignores: ['"import a"'],
});

export const flows: Flows = {
  kinds: {
    function: FUNCTION_KINDS,
    declaration: "assignment named_expression as_pattern for_in_clause",
    assignment: "augmented_assignment",
    loop: "for_statement",
    call: "call",
    member: "attribute",
    index: "subscript",
    entry: "pair keyword_argument",
    name: "identifier",
    string: "string",
    return: "return_statement",
    wrapper: "await parenthesized_expression expression_list",
    statements: "block",
    inert: "comment import_statement import_from_statement comparison_operator",
  },
  fields: {
    target: ["left", "name", "alias"],
    value: ["right", "value"],
    owner: ["object"],
    member: ["attribute"],
    callee: ["function"],
    parameter: ["name"],
  },
  vocabulary: {
    environment: endingIn("os.environb?"),
    readsVariable: endingIn("os.getenv"),
    network: endingIn(
      "fetch|WebSocket|urlopen|urlretrieve|sendall|sendto|gethostbyname|getaddrinfo",
      `(https?|requests|httpx|aiohttp|urllib3)(.\\w*(Session|Client|PoolManager))*.${VERB}`,
      `(\\w*[hH]ttp_?[cC]lient|HTTPS?Connection|socket)(.\\w+)*.${VERB}`,
      "request.Request|socket.create_connection",
    ),
    evaluates: exactly("((builtins|__builtins__).)?(eval|exec)|(marshal|pickle).loads|runpy.run_path"),
    startsProcess: endingIn("subprocess.\\w+|os.(system|popen|exec[lv]\\w*)|spawn"),
    ownInterpreter: exactly("sys.executable"),
    decodes: endingIn(
      "\\w*b(16|32|64|85)decode|a85decode|decodebytes|unhexlify|a2b_\\w+|fromhex",
      "(codecs|base64).decode|(zlib|gzip|bz2|lzma).decompress",
    ),
    fillsLastArgument: endingIn("urlretrieve|copyfileobj|json.dump"),
    opensFile: endingIn("open"),
    keepsText: endingIn("dumps|\\w*encode\\w*|quote|str|strip|join|format|append"),
    loadsModule: exactly("__import__|importlib.import_module"),
    getsMember: exactly("getattr"),
  },
  imports,
  receiver: /^(self|cls)$/,
  notBound: /^_$/,
  scripts: { interpreters: /\b(python|pypy|uv)[\d.]*\b/, ending: ".py", otherNames: /\.(pyw|pth)$/i },
};
