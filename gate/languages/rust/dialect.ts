import { type Dialect, kindOf, markerAt, nameOf, namesAround, nodesMatching } from "../../facts/test-code/dialect.ts";
import { failureChecks } from "../../facts/test-code/failures.ts";
import { chainOf, isString } from "../../facts/test-code/tokens.ts";
import { nodesOfKind, type SyntaxNode } from "../../syntax/nodes.ts";
import { TEST_ATTRIBUTE } from "./inline-tests.ts";

const IGNORED = /^#\[(ignore\b|cfg_attr\((test|all\(\)|true|not\(any\(\)\)),ignore)/;
const NEVER_COMPILED = /^#!?\[cfg\((all\(test,)?(any\(\)|false|FALSE|never|not\(test\)|not\(all\(\)\))\)/;

/** The attributes before an item, in order. */
export function attributesOf(item: SyntaxNode): SyntaxNode[] {
  const attributes: SyntaxNode[] = [];
  for (let node = item.prev(); node && /^attribute_item$|comment$/.test(kindOf(node)); node = node.prev()) {
    if (node.kind() === "attribute_item") attributes.unshift(node);
  }
  return attributes;
}

const compact = (node: SyntaxNode): string => node.text().replace(/\s/g, "");

export const rust: Dialect = {
  language: "rust",
  kinds: {
    calls: ["macro_invocation", "call_expression"],
    asserts: ["macro_invocation"],
    bindings: ["let_declaration", "const_item"],
    functions: ["function_item", "closure_expression"],
    returns: ["return_expression"],
  },

  declarations: (reader) =>
    nodesOfKind(reader.root, ["function_item"]).flatMap((node) => {
      const body = node.field("body");
      const attributes = attributesOf(node);
      const isTest = attributes.some((each) => TEST_ATTRIBUTE.test(each.text()));
      return body && isTest
        ? [{ title: nameOf(node), suites: namesAround(node, "mod_item"), node, body, attributes }]
        : [];
    }),

  markers(reader, tests) {
    const modules = nodesOfKind(reader.root, ["mod_item"]).filter((node) => /#\[\s*(\w+::)*test\b/.test(node.text()));
    const items = [...modules, ...tests.map(({ node }) => node)].flatMap((item) =>
      attributesOf(item)
        .filter((each) => IGNORED.test(compact(each)) || NEVER_COMPILED.test(compact(each)))
        .map((each) => markerAt(each, nameOf(item), item)),
    );
    const inner = nodesMatching(reader.root, ["inner_attribute_item"], "cfg").filter((each) =>
      NEVER_COMPILED.test(compact(each)),
    );
    return [...items, ...inner.map((each) => markerAt(each, "", each.parent() ?? reader.root))];
  },

  checks: (node, reader) => (node.field("macro")?.text() === "panic" ? failureChecks(node, reader) : []),

  expectedError({ attributes = [] }, reader) {
    const node = attributes.find((each) => compact(each).startsWith("#[should_panic"));
    return node && { node, error: reader.tokens(node).filter(isString) };
  },

  tables: ({ body, attributes = [] }, reader) => [
    ...attributes.flatMap((each) => {
      const [row] = chainOf(reader.tokens(each).slice(2));
      return row?.args && /^(case|test_case)$/.test(row.name) ? [["[", ...row.args.flat(), "]"]] : [];
    }),
    ...nodesOfKind(body, ["for_expression"]).map((loop) =>
      reader.tokens(loop.field("value")).filter((token) => token !== "&"),
    ),
  ],

  swallows(parent) {
    const owner = parent.kind() === "block" ? parent.parent() : null;
    if (owner?.kind() === "function_item" && attributesOf(owner).some((each) => compact(each) === "#[should_panic]")) {
      return "`#[should_panic]` takes its failure for a pass";
    }
    const isDiscarded = /^(expression_statement|let_declaration)$/.test(kindOf(parent));
    const text = isDiscarded ? compact(parent) : "";
    const catches =
      /^(let_\w*=)?(\w+::)*(catch_unwind|spawn)\(/.test(text) && !/\.(unwrap|expect|await)\b[^{}]*$/.test(text);
    return catches && !/^let_\w+=.*spawn/.test(text) ? "its panic is caught and dropped" : null;
  },
};
