// The TypeScript compiler that Assay brings. It knows nothing of the version that the project may have.
import { createRequire } from "node:module";
import { dirname, join } from "node:path";

const { ASSAY_TYPESCRIPT, ASSAY_TSC, ASSAY_TREE } = process.env;
const require = createRequire(join(ASSAY_TYPESCRIPT, "package.json"));

export const ts = { ...require("typescript/ast"), ...require("typescript/sync") };
export const api = new ts.API({ tsserverPath: ASSAY_TSC, cwd: ASSAY_TREE });

/** Whether it is one of the files that describe the language itself. */
export const isBuiltIn = (path) => path.startsWith(`${dirname(ASSAY_TSC)}/`);
export const isTypeScript = (path) => /\.[cm]?tsx?$/.test(path);
export const isDeclarations = (path) => /\.d(\.\w+)?\.[cm]?ts$/.test(path);

const nodes = new WeakMap();

/** Every node of a file's code, outermost first. What the compiler made of comments is left out. */
export function nodesOf(source) {
  if (!nodes.has(source)) {
    const all = [];
    const visit = (node) => {
      if (node.flags & (ts.NodeFlags.JSDoc | ts.NodeFlags.Reparsed)) return;
      all.push(node);
      node.forEachChild(visit);
    };
    source.forEachChild(visit);
    nodes.set(source, all);
  }
  return nodes.get(source);
}

export const ancestorsOf = (node) => (node.parent ? [node.parent, ...ancestorsOf(node.parent)] : []);

export function lineOf(node) {
  return node.getSourceFile().getLineAndCharacterOfPosition(node.getStart()).line + 1;
}

/** Nodes of other kinds keep something else in the same bit. */
export const isTypeOnly = (node) =>
  [ts.isImportSpecifier, ts.isExportSpecifier, ts.isExportDeclaration, ts.isImportEqualsDeclaration].some((is) =>
    is(node),
  ) && node.isTypeOnly;

/** Whether it is gone once types are stripped. */
export function isInType(node) {
  return ancestorsOf(node).some((each) => {
    if (ts.isHeritageClause(each)) return each.token === ts.SyntaxKind.ImplementsKeyword;
    const isType = ts.isTypeNode(each) && !ts.isExpressionWithTypeArguments(each);
    return isType || ts.isInterfaceDeclaration(each) || isTypeOnly(each);
  });
}

export function isCalled(node) {
  const { parent } = node;
  const isCall = ts.isCallExpression(parent) || ts.isNewExpression(parent);
  return isCall && parent.expression === node && !parent.questionDotToken;
}

export const isAssigned = (node) =>
  ts.isBinaryExpression(node.parent) &&
  node.parent.left === node &&
  ts.isAssignmentOperator(node.parent.operatorToken.kind);

export const unresolved = (node, code, message) => ({ line: lineOf(node), code, message, kind: "unresolved" });
