// Free names that nothing defines.
import { createRequire } from "node:module";
import { isAssigned, isInType, nodesOf, ts, unresolved } from "./compiler.mjs";
import { importsOf, isEsModule, runsOnNode, sourceOf } from "./modules.mjs";
import { isDeclared, packagesAround } from "./packages.mjs";
import { isWritten, settingsFiles, textOf } from "./tree.mjs";

const globals = createRequire(import.meta.url)(process.env.ASSAY_GLOBALS);

const RUNTIMES = [
  "builtin",
  "node",
  "browser",
  "worker",
  "serviceworker",
  "webextensions",
  "greasemonkey",
  "amd",
  "jquery",
  "jest",
];
const KNOWN = new Set([
  ...RUNTIMES.flatMap((runtime) => Object.keys(globals[runtime])),
  ...["Deno", "Bun", "WebSocketPair", "HTMLRewriter", "EdgeRuntime", "awslambda", "gc", "vi", "cy", "Cypress"],
]);
/** A browser has these, but in code that shows no sign of one they are variables that went missing. */
const EVERYDAY =
  /^(name|status|event|length|top|parent|origin|open|close|closed|stop|find|focus|print|external|frames|screen)$/;
const ONLY_IN_COMMONJS = /^(require|module|exports|__dirname|__filename)$/;
const AUTO_IMPORTERS = /^(nuxt|nitro|nitropack|wxt|unimport|unplugin-auto-import|zx|meteor-node-stubs|@nuxt\/kit)$/;

/** Whether the file itself asks if the name exists, or tells its linter that it does. */
function isExpected(name, source) {
  const comment = new RegExp(`/[*/]\\s*globals?\\s[^*]*(?<![\\w$])${RegExp.escape(name)}(?![\\w$])`);
  const isTested = (node) => ts.isTypeOfExpression(node) && node.expression.text === name;
  return comment.test(source.text) || nodesOf(source).some(isTested);
}

function isProvided(name, path) {
  if (KNOWN.has(name)) return !EVERYDAY.test(name) || /\b(window|document|self|location)\./.test(textOf(path));
  // A page's scripts share their names.
  const { externalModuleIndicator, text } = sourceOf(path);
  const isModule = externalModuleIndicator || importsOf(path).length > 0 || /^#!|\bexports\b/.test(text);
  if (!isModule || /^__\w+/.test(name) || isDeclared(path, (each) => AUTO_IMPORTERS.test(each))) return true;
  const word = RegExp.escape(name);
  const inManifest = packagesAround(path).some(({ manifest: { eslintConfig, standard, xo, jest } }) =>
    JSON.stringify([eslintConfig, standard, xo, jest]).includes(`"${name}"`),
  );
  return (
    inManifest ||
    isWritten(
      new RegExp(`(?<![\\w$.])${word}["']?\\s*:\\s*(["'](read|writ)|true|false|JSON\\.|["'\`]{2})`),
      settingsFiles,
    ) ||
    (/^[A-Z_$]/.test(name) && isWritten(new RegExp(`(?<![\\w$.])${word}["']?\\s*:`), settingsFiles)) ||
    isWritten(new RegExp(`\\b(globalThis|global|window|self)( as \\w+\\))?\\.${word}\\s*(\\?\\?|\\|\\|)?=[^=]`))
  );
}

/** `node` is a name that the compiler could not find. */
export function freeNameFault(node, path) {
  const name = node.text;
  if (!ts.isIdentifier(node) || isInType(node) || isProvided(name, path)) return undefined;
  // Outside strict mode, an assignment makes a global.
  const source = node.getSourceFile();
  const isMade =
    !source.externalModuleIndicator && nodesOf(source).some((each) => each.text === name && isAssigned(each));
  if (isMade || isExpected(name, source)) return undefined;
  return unresolved(node, "undefined-name", `\`${name}\` is not defined.`);
}

/** Node's types declare these everywhere, so the compiler does not miss them. */
export function commonJsFaults(path) {
  if (!isEsModule(path)) return [];
  const source = sourceOf(path);
  const named = nodesOf(source).filter((node) => ts.isIdentifier(node) && ONLY_IN_COMMONJS.test(node.text));
  const isLabel = (node) => node.parent.name === node || node.parent.propertyName === node;
  const isMember = ({ parent }) => ts.isPropertyAccessExpression(parent) || ts.isPropertyAssignment(parent);
  const defined = new Set(named.filter((node) => isLabel(node) && !isMember(node)).map(({ text }) => text));
  return named
    .filter((node) => !isLabel(node) && !defined.has(node.text) && !isExpected(node.text, source))
    .filter(({ text }) => runsOnNode(path) && !isWritten(new RegExp(`\\bglobal(This)?\\.${text}\\s*=`)))
    .map((node) => unresolved(node, "undefined-name", `\`${node.text}\` is not defined in an ES module.`));
}
