import { anyKind } from "../../syntax/nodes.ts";
import { grammar } from "./grammar.ts";

const callOf = (regex: string) => ({ kind: "call", has: { field: "function", regex } });
const argumentsOf = (regex: string) => ({ kind: "argument_list", inside: callOf(regex) });
const assignmentTo = (regex: string) => ({ kind: "assignment", has: { field: "left", regex } });
const statementOf = (rule: object) => ({ kind: "expression_statement", has: rule });
const LOGGING = String.raw`(?i)(^|[._])log(ger|ging)?(\(.*\))?\.(debug|info|warn|warning|error|exception|critical|log)$`;
const GENERIC_TYPE = String.raw`^(t\.|typing\.)?(List|Dict|Set|Tuple|Union|Optional|Callable|Literal|list|dict|set|tuple)\[`;
const TYPE_CHECKING = { field: "condition", regex: String.raw`^(\w+\.)?TYPE_CHECKING$` };

/** Nothing within these is broken: types, logging, wording, and places where Python takes no other expression. */
export const notLogic = grammar.query({
  rule: {
    any: [
      ...anyKind("type", "type_alias_statement", "case_pattern", "assert_statement", "format_specifier").any,
      { kind: "interpolation", has: { pattern: "$EXPRESSION", field: "expression", precedes: { regex: "^=$" } } },
      { kind: "argument_list", inside: { kind: "class_definition" } },
      { kind: "block", inside: { kind: "if_statement", has: TYPE_CHECKING } },
      { regex: String.raw`^((\w+\.)?TYPE_CHECKING|__name__ == .__main__.)$`, inside: { kind: "if_statement" } },
      { kind: "decorated_definition", has: { kind: "decorator", regex: String.raw`^@(\w+\.)?overload$` } },
      statementOf(anyKind("string", "concatenated_string", "ellipsis")),
      statementOf(callOf(`${LOGGING}|^__all__\\.`)),
      statementOf({
        ...anyKind("assignment", "augmented_assignment"),
        has: { field: "left", regex: "^__(all|slots|version|author|doc|tracebackhide)__$" },
      }),
      statementOf({
        kind: "assignment",
        any: [
          { has: callOf(String.raw`(^|\.)(TypeVar|TypeVarTuple|ParamSpec|NewType|getLogger|get_logger)$`) },
          { has: { field: "type", regex: "TypeAlias" } },
          { has: { field: "right", kind: "subscript", regex: GENERIC_TYPE } },
          // A sentinel is as good as any other.
          { has: { field: "right", regex: String.raw`^object\(\)$` } },
          {
            ...assignmentTo("^_?[A-Z][a-z][A-Za-z0-9]*$"),
            all: [{ has: { field: "right", ...anyKind("subscript", "binary_operator", "identifier", "attribute") } }],
          },
        ],
      }),
      { ...statementOf(assignmentTo("^(msg|message)$")), precedes: { kind: "raise_statement" } },
      { kind: "argument_list", inside: { kind: "call", inside: { kind: "raise_statement" } } },
      argumentsOf(String.raw`(Error|Exception|Warning|(^|\.)(warn|lru_cache|[lr]?strip))$`),
      { pattern: "$TYPE", nthChild: 1, inside: argumentsOf(String.raw`^(t\.|typing\.)?cast$`) },
      // Another value of the same type would give the same answer.
      argumentsOf("^(isinstance|issubclass|type|callable|super)$"),
      { kind: "identifier", nthChild: 1, inside: argumentsOf("^(len|bool|hasattr|getattr)$") },
      { kind: "keyword_argument", has: { field: "name", regex: "^(help|description|doc)$" } },
    ],
  },
  matches: [
    "a: int",
    'x = f"{a=}"',
    "if t.TYPE_CHECKING:\n    a = 1",
    '__all__ += ["a"]',
    'T = TypeVar("T")',
    "Pair = Tuple[int, int]",
    'self._logger.debug("slow")',
    'raise Refused("no")',
    'msg = "no"\nraise Refused(msg)',
    'cast("A", b)',
  ],
  ignores: [
    'x = f"{a == b}"',
    "LIMIT = SIZES[0]",
    "n = math.log(a)",
    "print(a)",
    'msg = "no"\nsend(msg)',
    "catalog.info(a)",
  ],
});
