// Of all that the compiler says about a file, what would nearly certainly fail when the line runs.
import { ancestorsOf, isBuiltIn, isDeclarations, isInType, isTypeScript, nodesOf, ts } from "./compiler.mjs";
import { exportFault, memberFault } from "./members.mjs";
import { freeNameFault } from "./names.mjs";
import { diagnosticOf } from "./syntax.mjs";
import { files } from "./tree.mjs";

const MISSING_NAME = [2304, 2552, 2662, 2663, 18004];
const MISSING_EXPORT = [1192, 2305, 2459, 2460, 2613, 2614, 2724];
const [MISSING_MEMBER, MISSPELT_MEMBER] = [2339, 2551];
const ARGUMENT_COUNT = [2554, 2555];
const NOT_CALLABLE = 2349;
const DUPLICATE = 2300;
const REDECLARED = 2451;
/** Early errors that the parser leaves to the checker: a misplaced `await`, `break` or `import`, a second default export. */
const EARLY_ERRORS = [1104, 1105, 1107, 1155, 1232, 1233, 1308, 1473, 1474, 2440, 2528, 5076];
/** Use before declaration, assigning to a constant, `this` before `super`. */
const THROWS = [2448, 2449, 2588, 17009];
const [NEEDS_NEW, ASSIGNS_IMPORT] = [2348, 2632];

export function crashOf(diagnostic, path, source, checker) {
  const { code, pos, end } = diagnostic;
  const node = nodesOf(source).findLast((each) => each.pos <= pos && end <= each.end && each.getStart() <= pos);
  if (!node) return undefined;
  if (MISSING_NAME.includes(code)) return freeNameFault(node, path);
  if (MISSING_EXPORT.includes(code)) return exportFault(node, path);
  if (code === MISSING_MEMBER || code === MISSPELT_MEMBER)
    return memberFault(node, path, checker, code === MISSPELT_MEMBER);
  if (isInType(node)) return undefined;
  if (EARLY_ERRORS.includes(code) || isDeclaredTwice(code, node, source)) return diagnosticOf(diagnostic, "syntax");
  if (throws(code, node, checker)) return diagnosticOf(diagnostic, "bug");
  const isWrongCall = ARGUMENT_COUNT.includes(code)
    ? isTypeScript(path) && callsOwnTypeScript(node, pos, checker)
    : code === NOT_CALLABLE && isSize(node, checker);
  return isWrongCall ? diagnosticOf(diagnostic, "type") : undefined;
}

const isOwn = (declaration) => files.has(declaration?.path) && !isDeclarations(declaration.path);

function throws(code, node, checker) {
  if (code === NEEDS_NEW) return isOwn(checker.getTypeAtLocation(node.expression).getSymbol()?.declarations[0]);
  // The compiler takes `let a = require("a")` for an import too.
  if (code === ASSIGNS_IMPORT)
    return ancestorsOf(checker.getSymbolAtLocation(node).declarations[0].resolve()).some(ts.isImportDeclaration);
  return THROWS.includes(code);
}

/** Scripts share one scope in the compiler's eyes, so both declarations must be in this file. */
function isDeclaredTwice(code, node, source) {
  const isImported = ({ parent }) => ts.isImportSpecifier(parent) || ts.isImportClause(parent);
  const isBinding = ({ parent }) =>
    ts.isVariableDeclaration(parent) || ts.isBindingElement(parent) || ts.isClassDeclaration(parent);
  if (code !== REDECLARED && !(code === DUPLICATE && (isImported(node) || isBinding(node)))) return false;
  const declares = (each) =>
    each.text === node.text && each.parent.name === each && !ts.isPropertyAccessExpression(each.parent);
  return nodesOf(source).filter(declares).length > 1;
}

function callsOwnTypeScript(node, position, checker) {
  const isCall = (each) => ts.isCallExpression(each) || ts.isNewExpression(each);
  // Too few arguments are told at the callee, and too many at the first that is too many.
  const isAtFault = (call) =>
    call !== node || !ts.isCallExpression(node.parent) || node.parent.expression.end > position;
  const call = [node, ...ancestorsOf(node)].find((each) => isCall(each) && isAtFault(each));
  const declaration = call && checker.getResolvedSignature(call)?.declaration;
  return isOwn(declaration) && isTypeScript(declaration.path);
}

/** `list.length()` and `map.size()`. */
function isSize(node, checker) {
  const declaration = /^(length|size)$/.test(node.text) && checker.getSymbolAtLocation(node)?.declarations[0];
  return Boolean(declaration) && isBuiltIn(declaration.path);
}
