import { firstLine, lastLine, type SyntaxNode } from "../../syntax/nodes.ts";
import type { InlineRange, InlineTests } from "../parts/inline-tests.ts";

export const TEST_ATTRIBUTE = /^#\[\s*(\w+::)*(test|rstest|test_case)\b/;
const ONLY_FOR_TESTS = /^#\[\s*cfg\(\s*(all\((.*,)?\s*)?test\s*[,)]/;

export const inlineTests: InlineTests = {
  layoutOf(root) {
    const tests: InlineRange[] = [];
    const modules: InlineRange[] = [];
    function visit(parent: SyntaxNode, module: string): void {
      let attributes: SyntaxNode[] = [];
      for (const node of parent.children()) {
        const kind = String(node.kind());
        if (kind === "attribute_item") attributes.push(node);
        if (kind === "attribute_item" || kind.endsWith("comment")) continue;
        const body = kind === "mod_item" ? node.field("body") : null;
        if (attributes.some((each) => ONLY_FOR_TESTS.test(each.text()) || TEST_ATTRIBUTE.test(each.text()))) {
          tests.push({ line: firstLine(attributes[0] ?? node), endLine: lastLine(node), module });
        } else if (body) {
          const inner = `${module}::${node.field("name")?.text()}`;
          modules.push({ line: firstLine(node), endLine: lastLine(node), module: inner });
          visit(body, inner);
        }
        attributes = [];
      }
    }
    visit(root, "");
    return { tests, modules };
  },
};
