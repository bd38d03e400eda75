import type { Mark } from "../../languages/parts/tests.ts";
import { firstLine, lastLine } from "../../syntax/nodes.ts";
import { alwaysRuns, functionsAround, testHolding } from "./flow.ts";
import type { Marker } from "./model.ts";
import { quoteOf, skipsOf, type TestFile } from "./reader.ts";

function skippingCalls(file: TestFile): Mark[] {
  return [...skipsOf(file).values()].flatMap(({ node, condition }) => {
    if (!file.truth(condition) || !alwaysRuns(node, file)) return [];
    const test = testHolding(node, file);
    const scope = test
      ? { title: test.title, scope: test.node }
      : file.spelling.skippedFrom?.(functionsAround(node, file)[0], file);
    return scope ? [{ ...scope, node }] : [];
  });
}

export const markersIn = (file: TestFile): Marker[] =>
  [...file.spelling.marks(file), ...skippingCalls(file)].map(
    ({ kind = "skip", title, node, scope, isSubtest = false }) => ({
      kind,
      title,
      isSubtest,
      line: firstLine(node),
      quote: quoteOf(node),
      from: firstLine(scope),
      to: lastLine(scope),
    }),
  );
