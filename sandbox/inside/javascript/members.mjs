// Members and exports that do not exist. The compiler says so of much sound JavaScript, so each is confirmed here.
import { spawnSync } from "node:child_process";
import { dirname } from "node:path";
import {
  ancestorsOf,
  isAssigned,
  isBuiltIn,
  isCalled,
  isDeclarations,
  isInType,
  isTypeScript,
  nodesOf,
  ts,
  unresolved,
} from "./compiler.mjs";
import { importsOf, resolved, sourceOf, usesOf } from "./modules.mjs";
import { files, isData, isTest, isWritten, SOURCE, sources, textOf } from "./tree.mjs";

const CLOSED_BUILT_INS =
  /^((String|Number|Boolean|(Readonly)?(Array|Map|Set)|Promise|Date|RegExp)(Constructor)?|ObjectConstructor|Math|JSON)$/;
/** Ways to add members that the compiler cannot follow. */
const DYNAMIC =
  /\bObject\.(assign\((?!\{)|definePropert|setPrototypeOf)|\bnew Proxy\b|\b(this|exports|prototype)\[[^\]]*\]\s*=[^=]|__exportStar|[(,]\s*(this|(module\.)?exports)\s*,/;
const LOAD_SECONDS = 10;

const isOwnCode = (path) => files.has(path) && SOURCE.test(path) && !isDeclarations(path) && !isData(path);
const product = sources.filter((path) => !isTest(path));
const isSetSomewhere = (name) =>
  isWritten(
    new RegExp(`\\.${RegExp.escape(name)}\\s*(\\?\\?|\\|\\|)?=[^=]|prototype,\\s*["']${RegExp.escape(name)}["']`),
    product,
  );
const isDefinedSomewhere = (name) => isWritten(new RegExp(`(?<![\\w$.])${RegExp.escape(name)}(?![\\w$])`));

/** Whether all that a module exports can be read from the project's code. */
function isClosedModule(path, seen = new Set()) {
  if (seen.has(path)) return true;
  if (!isOwnCode(path) || (!sourceOf(path).externalModuleIndicator && DYNAMIC.test(textOf(path)))) return false;
  const wholes = importsOf(path).filter(({ node }) =>
    ts.isExportDeclaration(node)
      ? !node.exportClause
      : ts.isSpreadAssignment(node.parent) || ts.isBinaryExpression(node.parent),
  );
  return wholes.every(({ specifier }) => isClosedModule(resolved(path, specifier), seen.add(path)));
}

/** A package's types may lag behind its code, so the package itself is asked. */
function isAbsentFromPackage(path, specifier, name) {
  const script = `const [, specifier, name] = process.argv; const all = await import(specifier);
    process.exit(name in all || name in Object(all.default) ? 0 : 7);`;
  const options = { cwd: dirname(path), timeout: LOAD_SECONDS * 1000, stdio: "ignore" };
  return (
    spawnSync(process.execPath, ["--input-type=module", "-e", script, "--", specifier, name], options).status === 7
  );
}

function lacks(path, specifier, name) {
  const target = resolved(path, specifier);
  if (target?.includes("/node_modules/")) return isAbsentFromPackage(path, specifier, name);
  return isClosedModule(target) && (Boolean(sourceOf(target).externalModuleIndicator) || !isSetSomewhere(name));
}

/** `node` is a name in an import, a re-export or a destructured `require`. */
export function exportFault(node, path) {
  const holder = ancestorsOf(node).find((each) => each.moduleSpecifier || ts.isVariableDeclaration(each));
  const within = ({ literal }) => holder && literal.pos >= holder.pos && literal.end <= holder.end;
  const { specifier, bindings } = importsOf(path).find(within) ?? {};
  if (!specifier || isInType(node)) return undefined;
  const name = ts.isImportClause(node.parent) ? "default" : node.text;
  const binding = bindings.find(({ member }) => member === name);
  if (ts.isVariableDeclaration(holder) && !(binding && usesOf(binding.name).length > 0)) return undefined;
  // A package's type is no value, and so is not there when the package is asked.
  if (isTypeScript(path) && binding && usesOf(binding.name).length === 0 && !files.has(resolved(path, specifier)))
    return undefined;
  return lacks(path, specifier, name)
    ? unresolved(node, "missing-export", `"${specifier}" does not export \`${name}\`.`)
    : undefined;
}

/** Whether the file looks for the member before it counts on it. */
function isTested(access) {
  const name = access.name.text;
  const isQuestion = ({ parent }) =>
    ts.isTypeOfExpression(parent) ||
    ts.isIfStatement(parent) ||
    ts.isPrefixUnaryExpression(parent) ||
    ts.isConditionalExpression(parent) ||
    Boolean(parent.questionDotToken) ||
    (ts.isBinaryExpression(parent) && /^(&&|\|\||\?\?|[!=]==?|in)$/.test(parent.operatorToken.getText()));
  return nodesOf(access.getSourceFile()).some(
    (node) =>
      (ts.isPropertyAccessExpression(node) ? node.name : ts.isStringLiteral(node) && node).text === name &&
      isQuestion(node),
  );
}

/** In JavaScript the compiler takes a variable's first value, or a parameter's default, for its only type. */
function keepsItsType(receiver, checker) {
  const name = ts.isPropertyAccessExpression(receiver) ? receiver.name : receiver;
  if (!ts.isIdentifier(name) && !ts.isPrivateIdentifier(name)) return true;
  const declaration = checker.getSymbolAtLocation(name)?.valueDeclaration?.resolve();
  if (!declaration) return true;
  const isInput = ts.isParameterDeclaration(declaration) || ts.isBindingElement(declaration);
  if (isInput && declaration.initializer && !declaration.type) return false;
  const isTarget = (node) =>
    (ts.isPropertyAccessExpression(node) ? node.name : node).text === name.text && isAssigned(node);
  const assignments = nodesOf(receiver.getSourceFile()).filter(isTarget);
  return assignments.every(({ parent }) => parent.pos === declaration.pos && parent.end === declaration.end);
}

/** The compiler passes over a base that it cannot find, as if it had no members. */
function hasKnownBases(symbol, checker) {
  const clauses = symbol.declarations.flatMap((each) => [...(each.resolve()?.heritageClauses ?? [])]);
  const bases = clauses
    .filter(({ token }) => token === ts.SyntaxKind.ExtendsKeyword)
    .flatMap(({ types }) => [...types]);
  return bases.every((node) => {
    const base = checker.getTypeAtLocation(node).getSymbol();
    const home = base?.declarations[0]?.path ?? "";
    if (isBuiltIn(home)) return true;
    return isOwnCode(home) && base !== symbol && !DYNAMIC.test(textOf(home)) && hasKnownBases(base, checker);
  });
}

/** What a type is called, if its members are all known and `name` is none of them. */
function closedTypeWithout(name, type, path, checker) {
  const apparent = checker.getApparentType(type);
  if (checker.getPropertyOfType(apparent, name)) return undefined;
  if (checker.isTupleType(apparent)) return "Array";
  const symbol = apparent.getSymbol();
  const declaration = symbol?.declarations[0];
  if (!declaration) return undefined;
  const home = declaration.path;
  if (isBuiltIn(home)) {
    return CLOSED_BUILT_INS.test(symbol.name) ? symbol.name.replace("Constructor", "") : undefined;
  }
  if (!isOwnCode(home)) return undefined;
  if (declaration.kind === ts.SyntaxKind.SourceFile) return isClosedModule(home) ? "The module" : undefined;
  if (!hasKnownBases(symbol, checker)) return undefined;
  const isNamed = /^(?!__|default$)[\w$]+$/.test(symbol.name);
  const title = isNamed ? symbol.name : "The object";
  if (isTypeScript(home) && isTypeScript(path)) return title;
  if (DYNAMIC.test(textOf(home))) return undefined;
  if (symbol.flags & ts.SymbolFlags.ObjectLiteral) return apparent.getProperties().length > 0 ? title : undefined;
  if (!(symbol.flags & ts.SymbolFlags.Class)) return undefined;
  const word = isNamed ? RegExp.escape(symbol.name) : "\\w+";
  if (isWritten(new RegExp(`\\b${word}\\.prototype\\b`), product)) return undefined;
  return isWritten(new RegExp(`\\bextends\\s.*\\b${word}\\b`)) && isDefinedSomewhere(name) ? undefined : title;
}

/** `node` is the name after a dot. Where the compiler knows a near spelling, it `isMisspelt`. */
export function memberFault(node, path, checker, isMisspelt) {
  const access = node.parent;
  if (ts.isBindingElement(access)) return exportFault(node, path);
  if (!ts.isPropertyAccessExpression(access) || isAssigned(access) || isInType(node) || isTested(access))
    return undefined;
  const [name, receiver] = [node.text, access.expression];
  const fault = (owner) => unresolved(node, "missing-member", `${owner} has no \`${name}\`.`);
  if (isSetSomewhere(name)) return undefined;

  const isWhole = (binding) => !binding.member && binding.name.text === receiver.text;
  const imported = importsOf(path).find(({ bindings }) => bindings.some(isWhole));
  const type = checker.getTypeAtLocation(receiver);
  if (imported && resolved(path, imported.specifier)?.includes("/node_modules/")) {
    // A plugin adds members to its package.
    const isAlone = !isWritten(new RegExp(`\\b${RegExp.escape(receiver.text)}\\.(use|extend|mixin|plugin)\\(`));
    return isCalled(access) && isAlone && lacks(path, imported.specifier, name)
      ? fault(`"${imported.specifier}"`)
      : undefined;
  }
  const isModule = type.getSymbol()?.flags & (ts.SymbolFlags.ValueModule | ts.SymbolFlags.Enum);
  const isSure = isCalled(access) || isModule || ((isMisspelt || isTypeScript(path)) && !isDefinedSomewhere(name));
  if (!isSure || (!isTypeScript(path) && !keepsItsType(receiver, checker))) return undefined;
  const owners = (ts.isUnionType(type) ? type.getTypes() : [type]).map((each) =>
    closedTypeWithout(name, each, path, checker),
  );
  return owners.every(Boolean) ? fault(owners[0]) : undefined;
}
