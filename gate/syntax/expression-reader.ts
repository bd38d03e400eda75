import { Expression, type Kind, NONE } from "./expressions.ts";
import type { SyntaxNode } from "./nodes.ts";

/**
 * How a node is read. Its named children become the parts, in order, so no field names are needed.
 * A `group` gives its children to its parent, an `index` is `a[b]`, and what is `ignored` leaves no trace.
 */
type Shape = Exclude<Kind, "name" | "literal" | "other"> | "group" | "index" | "ignored";

/** Reads a node. `at` says where it stands, if it comes from a text that was parsed apart. */
export type Read = (node: SyntaxNode | null | undefined, at?: SyntaxNode) => Expression;

/** A grammar's node kinds. A kind that is not listed is a name or a literal if it is a leaf, and else `other`. */
export interface Syntax {
  /** For each shape, its kinds with a space between them. */
  shapes: Partial<Record<Shape, string>>;
  /** Readers for the kinds whose children are not in the order of any shape. */
  special?: Record<string, (node: SyntaxNode, read: Read) => Expression | Expression[]>;
}

export interface ExpressionReader {
  read: Read;
  shapeOf(node: SyntaxNode): Shape | undefined;
  kindsOf(shape: Shape): string[];
}

/** Deeper code is compared as written, which keeps a hostile file from overflowing the stack. */
const DEEPEST = 150;
const SAME_AS = new Map(
  Object.entries({ "===": "==", "!==": "!=", True: "true", False: "false", and: "&&", or: "||", not: "!" }),
);
const CONSTANT = /^(true|false|null|undefined|None|nil)$/;
const PUNCTUATION = /^[()[\]{},;:\s]*$/;
const QUOTED = /^[a-z]*#*("""|'''|["'`])([\s\S]*)\1#*$/i;

function leafOf(node: SyntaxNode, at: SyntaxNode): Expression[] {
  const text = node.text();
  if (PUNCTUATION.test(text)) return [];
  const word = SAME_AS.get(text) ?? text;
  if (/^\.?\d/.test(word) || CONSTANT.test(word)) return [new Expression("literal", word.replaceAll("_", ""), [], at)];
  return [node.isNamed() ? new Expression("name", text, [], at) : new Expression("other", word, [], at)];
}

const contentOf = (text: string): string =>
  (QUOTED.exec(text)?.[2] ?? text).replace(/\\(["'`])/g, "$1").replaceAll("\r\n", "\n");

const signOf = (node: SyntaxNode): string => {
  const sign = node
    .children()
    .flatMap((child) => (child.isNamed() ? [] : child.text()))
    .join(" ");
  return SAME_AS.get(sign) ?? sign;
};

export function expressionReader({ shapes, special = {} }: Syntax): ExpressionReader {
  const kindsOf = (shape: Shape): string[] => shapes[shape]?.split(" ") ?? [];
  const shapeByKind = new Map(
    (Object.keys(shapes) as Shape[]).flatMap((shape) => kindsOf(shape).map((kind) => [kind, shape] as const)),
  );

  function readOne(node: SyntaxNode | null | undefined, depth: number, place?: SyntaxNode): Expression {
    const all = node ? readAll(node, depth, place) : [];
    return all.length > 1 ? new Expression("list", "", all, place ?? node ?? undefined) : (all[0] ?? NONE);
  }

  function readAll(node: SyntaxNode, depth: number, place?: SyntaxNode): Expression[] {
    const kind = String(node.kind());
    const at = place ?? node;
    if (depth > DEEPEST) return [new Expression("other", node.text(), [], at)];
    const own = special[kind]?.(node, (inner, apart) => readOne(inner, depth + 1, place ?? apart));
    if (own) return [own].flat().map((each) => new Expression(each.kind, each.word, () => each.parts, at));
    const shape = shapeByKind.get(kind);
    const readEach = (nodes: SyntaxNode[]) => nodes.flatMap((child) => readAll(child, depth + 1, place));
    const parts = () => readEach(node.namedChildren());

    switch (shape) {
      case "ignored":
        return [];
      case "group":
        return parts();
      case "string":
        return [new Expression("string", contentOf(node.text()), [], at)];
      case "member": {
        const [owner = NONE, ...rest] = parts();
        return [rest.length > 0 ? new Expression(shape, rest.at(-1)?.word, [owner], at) : owner];
      }
      case "index":
        return [new Expression("operator", "[]", parts, at)];
      case "operator": {
        const [sign, operands] = [signOf(node), parts()];
        const isNegative = sign === "-" && operands.length === 1 && operands[0]?.kind === "literal";
        return [
          isNegative
            ? new Expression("literal", `-${operands[0]?.word}`, [], at)
            : new Expression(shape, sign, operands, at),
        ];
      }
      case "binding":
        return [new Expression(shape, /\S*=/.exec(signOf(node))?.[0], parts, at)];
      case undefined: {
        const children = node.children();
        if (children.length === 0) return leafOf(node, at);
        const all = readEach(children);
        return children.length === 1 ? all : [new Expression("other", kind, all, at)];
      }
      default:
        return [new Expression(shape, "", parts, at)];
    }
  }

  return { read: (node, at) => readOne(node, 0, at), shapeOf: (node) => shapeByKind.get(String(node.kind())), kindsOf };
}
