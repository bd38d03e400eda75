// Each file's imports, from its syntax tree, and the files that they lead to.
import { dirname } from "node:path";
import { ancestorsOf, api, isInType, isTypeOnly, isTypeScript, nodesOf, ts } from "./compiler.mjs";
import { packageOf, packagesAround, startsOf, usesBundler } from "./packages.mjs";
import { settingsFor } from "./settings.mjs";
import { files, isNodeScript, memoised, SOURCE, textOf } from "./tree.mjs";

/** The compiler knows a file's language only by its ending. */
export const compilersNameFor = (path) => (SOURCE.test(path) ? path : `${path}.script.js`);

export const sourceOf = memoised((path) => api.createSourceFile(compilersNameFor(path), textOf(path)).sourceFile);

function specifierOf(node) {
  if (ts.isImportDeclaration(node) || ts.isExportDeclaration(node)) return node.moduleSpecifier;
  if (ts.isImportEqualsDeclaration(node)) return node.moduleReference.expression;
  if (!ts.isCallExpression(node)) return undefined;
  const { kind, text } = node.expression;
  return kind === ts.SyntaxKind.ImportKeyword || text === "require" ? node.arguments[0] : undefined;
}

/** The local names that an import makes. `member` is absent where the name stands for the whole module. */
function bindingsOf(node) {
  if (ts.isImportEqualsDeclaration(node)) return [{ name: node.name }];
  if (ts.isImportDeclaration(node)) {
    const { name, namedBindings } = node.importClause ?? {};
    const members = [...(namedBindings?.elements ?? [])].filter((each) => !each.isTypeOnly);
    return [
      ...[name, namedBindings?.name].filter(Boolean).map((each) => ({ name: each })),
      ...members.map((each) => ({ name: each.name, member: (each.propertyName ?? each.name).text })),
    ];
  }
  const isRequire = node.expression?.text === "require";
  const target = isRequire && ts.isVariableDeclaration(node.parent) ? node.parent.name : undefined;
  if (!target || ts.isIdentifier(target)) return target ? [{ name: target }] : [];
  const members = [...target.elements].filter((each) => !each.dotDotDotToken && !each.initializer && each.name?.text);
  return members.map((each) => ({ name: each.name, member: (each.propertyName ?? each.name).text }));
}

/** Where a name that an import makes is used as a value. */
export const usesOf = (name) =>
  nodesOf(name.getSourceFile()).filter(
    (node) => ts.isIdentifier(node) && node.text === name.text && node.pos !== name.pos && !isInType(node),
  );

function isErased(node, bindings, path) {
  if (isTypeOnly(node) || node.importClause?.phaseModifier === ts.SyntaxKind.TypeKeyword) return true;
  if (!isTypeScript(path) || settingsFor(path).keepsImports) return false;
  if (node.exportClause?.elements) return node.exportClause.elements.every((each) => each.isTypeOnly);
  return Boolean(node.importClause) && bindings.every(({ name }) => usesOf(name).length === 0);
}

/** Whether the code expects that the module may be absent. */
function isOptional(node) {
  const line = [node, ...ancestorsOf(node)];
  const scope = line.findIndex((each) => ts.isFunctionLikeDeclaration(each));
  return line.slice(0, scope < 0 ? undefined : scope).some((each) => {
    const { parent } = each;
    if (!parent) return false;
    if (ts.isTryStatement(parent)) return parent.tryBlock === each && parent.catchClause && each.statements.length <= 3;
    if (ts.isPropertyAccessExpression(parent)) return parent.name.text === "catch";
    const condition = ts.isIfStatement(parent) ? parent.expression : parent.condition;
    return /\bNODE_ENV\b|\btypeof\b/.test(condition?.getText() ?? "");
  });
}

/** The imports that happen when the file runs. */
export const importsOf = memoised((path) =>
  nodesOf(sourceOf(path)).flatMap((node) => {
    const literal = specifierOf(node);
    if (!literal || !(ts.isStringLiteral(literal) || ts.isNoSubstitutionTemplateLiteral(literal))) return [];
    const bindings = bindingsOf(node);
    if (isErased(node, bindings, path)) return [];
    return [{ node, literal, bindings, specifier: literal.text, isOptional: isOptional(node) }];
  }),
);

/** The file that a specifier means, as a bundler would find it. */
export function resolved(path, specifier) {
  const found = settingsFor(path).resolver.resolveModuleName(specifier, dirname(path)).resolvedModule?.resolvedFileName;
  const code = found?.replace(/\.d\.([cm]?)ts$/, ".$1js");
  return files.has(code) ? code : found;
}

function reachedFrom(starts, owner) {
  const reached = new Set(starts.filter((path) => SOURCE.test(path) || isNodeScript(path)));
  for (const path of reached) {
    for (const { specifier } of importsOf(path).filter((each) => !each.isOptional)) {
      const target = resolved(path, specifier);
      if (files.has(target) && SOURCE.test(target) && packageOf(target) === owner) reached.add(target);
    }
  }
  return reached;
}

/** The files that a package's users run: `asIs` with no build between, and `all` with those that are only compiled. */
export const shippedBy = memoised((owner) => {
  const { asIs, compiled } = owner ? startsOf(owner) : { asIs: [], compiled: [] };
  return { asIs: reachedFrom(asIs, owner), all: reachedFrom([...asIs, ...compiled], owner) };
});

/** Whether Node itself loads the file, so that none of a bundler's leniency applies. */
export function runsOnNode(path) {
  const owner = packageOf(path);
  if (isTypeScript(path) || !owner || usesBundler(owner)) return false;
  return /^#!.*\bnode\s*\n/.test(textOf(path)) || shippedBy(owner).asIs.has(path);
}

export const isEsModule = (path) =>
  path.endsWith(".mjs") || (!path.endsWith(".cjs") && packagesAround(path)[0]?.manifest.type === "module");
