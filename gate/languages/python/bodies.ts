import { field, within } from "../../syntax/query-rules.ts";
import { type Bodies, SAYS_UNWRITTEN } from "../parts/bodies.ts";
import { grammar } from "./grammar.ts";

export const bodies: Bodies = {
  functions: ["function_definition"],
  blocks: ["block"],
  variables: ["identifier"],
  blanks: /^(list|dict|set|tuple|str|NotImplemented)$/,
  idle: /^(del \w+(, \w+)*|_ = [\w, ()]+)$/,
  unwritten: grammar.query({
    rule: { kind: "raise_statement", regex: SAYS_UNWRITTEN },
    matches: ["raise NotImplementedError", 'raise RuntimeError("TODO")'],
    ignores: ['raise ValueError("no such user")'],
  }),
  abstract: grammar.query({
    rule: {
      kind: "function_definition",
      any: [
        { follows: { stopBy: "end", kind: "decorator", regex: "abstract|overload|hookspec|dispatch|group|callback" } },
        within({ kind: "class_definition", ...field("superclasses", /\b(Protocol|ABC|ABCMeta|Interface)\b/) }),
        within({ kind: "if_statement", ...field("condition", /TYPE_CHECKING|platform/) }),
        within({ kind: "except_clause" }),
      ],
    },
    matches: ["@abc.abstractmethod\ndef a(self): ...", "class A(Protocol):\n    def a(self): ..."],
    ignores: ["class A(B):\n    @property\n    def a(self): ..."],
  }),
  methods: grammar.query({
    rule: { kind: "function_definition", ...within({ kind: "class_definition" }) },
    matches: ["class A:\n    def a(self): ..."],
    ignores: ["def a(): ..."],
  }),
  hidden: grammar.query({
    rule: { kind: "function_definition", ...field("name", /^_[^_]/) },
    matches: ["def _a(): ..."],
    ignores: ["def a(): ...", "def __len__(self): ..."],
  }),
};
