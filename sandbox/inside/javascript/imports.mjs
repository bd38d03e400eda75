// Imports that lead to nothing that the project ships or declares.
import { existsSync, readdirSync } from "node:fs";
import { createRequire, isBuiltin } from "node:module";
import { basename, dirname, join, relative } from "node:path";
import { isCalled, isTypeScript, ts, unresolved } from "./compiler.mjs";
import { importsOf, isEsModule, resolved, runsOnNode, shippedBy, usesOf } from "./modules.mjs";
import {
  entriesOf,
  filesAt,
  hasBuild,
  isDeclared,
  isInstalled,
  isPacked,
  isProjectPackage,
  isPublished,
  packageNameIn,
  packageOf,
} from "./packages.mjs";
import { settingsFor } from "./settings.mjs";
import {
  files,
  isExample,
  isFile,
  isIgnored,
  isSettings,
  isTest,
  isWritten,
  settingsFiles,
  sources,
  TREE,
  textOf,
} from "./tree.mjs";

/** Programs that give the code they run a module of their own name. */
const HOSTS = new Set(["bun", "k6", "electron", "vscode", "meteor"]);
/** Their members depend on how the process was started. */
const VARYING_BUILT_INS = /^(node:)?(process|cluster|constants)$/;

const isRelative = (specifier) => /^\.\.?(\/|$)/.test(specifier);
/** A loader's or a query's syntax, or a URL. */
const isForBundler = (specifier) => /[!?]|^\/|^(?!node:)[\w-]+:/.test(specifier);

/** `patch` has the `changed` files, and the packages that their manifests `declared` on the base. */
export function importFaults(path, patch) {
  return importsOf(path).flatMap((each) => {
    const { specifier, literal } = each;
    if (each.isOptional || isForBundler(specifier)) return [];
    if (isBuiltin(specifier)) return isDeclared(path, (name) => name === specifier) ? [] : builtInFaults(path, each);
    const fault = missingFile(path, each) ?? undeclared(path, specifier, patch);
    return fault ? [unresolved(literal, ...fault)] : [];
  });
}

/** The members that an import's name is used for, each at its place. */
function membersUsed({ name, member }) {
  const uses = usesOf(name);
  if (member) return uses.map((use) => ({ member, at: name, isCall: isCalled(use) }));
  const isShadowed = uses.some((use) => use.parent.name === use && !ts.isPropertyAccessExpression(use.parent));
  const accesses = uses.filter((use) => ts.isPropertyAccessExpression(use.parent) && use.parent.expression === use);
  return isShadowed
    ? []
    : accesses.map(({ parent }) => ({ member: parent.name.text, at: parent.name, isCall: isCalled(parent) }));
}

function builtInFaults(path, { node, specifier, bindings }) {
  if (VARYING_BUILT_INS.test(specifier) || bindings.length === 0 || isTest(path)) return [];
  const members = process.getBuiltinModule(specifier);
  const isAbsent = ({ member }) => member && member !== "default" && !(member in members);
  // Node refuses an ES module that imports what is not there, even if nothing uses it.
  const linked = ts.isImportDeclaration(node) && !isTypeScript(path) ? bindings.filter(isAbsent) : [];
  const used = bindings.flatMap(membersUsed).filter(isAbsent);
  // Code that looks before it calls may be written for another version.
  const called = used.every(({ isCall }) => isCall) ? used : [];
  const places = new Map([...linked, ...called].map(({ member, name, at = name }) => [at, member]));
  return [...places].map(([at, member]) => unresolved(at, "missing-member", `"${specifier}" has no \`${member}\`.`));
}

/** Where a relative specifier or an alias points. */
function targetsOf(path, specifier) {
  if (isRelative(specifier)) return [join(dirname(path), specifier)];
  return settingsFor(path).aliases.flatMap(([alias, targets]) => {
    const [before, after] = alias.split("*");
    if (after === undefined) return specifier === alias ? targets : [];
    if (!before || !specifier.startsWith(before) || !specifier.endsWith(after)) return [];
    return targets.map((each) => each.replace("*", specifier.slice(before.length, specifier.length - after.length)));
  });
}

/** A bundler may add any ending, such as `.vue` or `.ios.js`. */
function mayExist(target) {
  const folder = dirname(target);
  const beside = existsSync(folder) && !isFile(folder) ? readdirSync(folder) : [];
  const isVariant = (name) => name.startsWith(`${basename(target)}.`) && !/\.(test|spec|map)\b/.test(name);
  return !target.startsWith(TREE) || existsSync(target) || beside.some(isVariant) || isIgnored(target);
}

function isRequirable(path, specifier) {
  try {
    return Boolean(createRequire(path).resolve(specifier));
  } catch {
    return false;
  }
}

function missingFile(path, { node, specifier }) {
  const missing = ["missing-module", `"${specifier}" does not exist.`];
  if (specifier.startsWith("node:")) return missing;
  // A test's runner has aliases of its own, and its run shows whether they work.
  if (isTest(path)) return undefined;
  const targets = targetsOf(path, specifier);
  const found = resolved(path, specifier);
  if (!found && targets.length > 0) {
    const isPackage = !isRelative(specifier) && isDeclared(path, (name) => name === packageNameIn(specifier));
    const isBuilt = targets.some((each) => /\/(dist|build|out)(\/|$)/.test(relative(TREE, each).replace(/^/, "/")));
    return isPackage || isBuilt || targets.some(mayExist) ? undefined : missing;
  }
  if (isRelative(specifier)) {
    const isExact = node.expression?.text === "require" || isFile(targets[0]) || isTypeScript(found);
    if (isExact || !isEsModule(path) || !runsOnNode(path)) return undefined;
    return ["missing-module", `"${specifier}" is no file. In an ES module, Node adds no ending and no \`index.js\`.`];
  }
  const name = packageNameIn(specifier);
  const isPart = name ? name !== specifier && isInstalled(path, name) && !isProjectPackage(name) : specifier[0] === "#";
  return !found && isPart && runsOnNode(path) && !isRequirable(path, specifier) ? missing : undefined;
}

function undeclared(path, specifier, { changed, declared }) {
  const name = packageNameIn(specifier);
  const owner = packageOf(path);
  if (!name || !owner || HOSTS.has(name) || isDeclared(path, (each) => each === name)) return undefined;
  if (targetsOf(path, specifier).length > 0 || files.has(resolved(path, specifier))) return undefined;
  const isAside = isTest(path) || isExample(path) || (isSettings(path) && isInstalled(path, name));
  if ((isAside && !shippedBy(owner).all.has(path)) || isProjectPackage(name)) return undefined;
  if (!declared.includes(name)) {
    // Then it may be an alias, or come from whatever runs the code.
    const quoted = new RegExp(`["'\`^]${RegExp.escape(name)}["'\`/]`);
    const others = sources.filter((each) => !changed.has(each) && !isTest(each) && !isExample(each));
    if (others.some((each) => isWritten(quoted, [each]) && imports(each, name))) return undefined;
    const alias = new RegExp(
      `(^|[\\s{,"'^])${RegExp.escape(name.split("/")[0])}(/[^"']*)?["']?\\s*:|find: ${quoted.source}`,
    );
    const isFolder = ["", "src"].some((from) => existsSync(join(owner.folder, from, name)));
    const isAlias = isFolder || isWritten(alias, settingsFiles);
    if (isAlias && !isInstalled(path, name) && !runsOnNode(path)) return undefined;
  }
  return ["undeclared-package", `No package.json declares the package "${name}".`];
}

const imports = (path, name) => importsOf(path).some(({ specifier }) => packageNameIn(specifier) === name);

/** What works in the repository, and would not for those who install the package. */
export function shippingFaults(owner) {
  if (!isPublished(owner)) return [];
  const { asIs, all } = shippedBy(owner);
  const manifest = relative(TREE, join(owner.folder, "package.json"));
  return [...all].flatMap((path) =>
    importsOf(path).flatMap(({ specifier, literal, isOptional }) => {
      if (isOptional || isForBundler(specifier) || isBuiltin(specifier)) return [];
      const fault = (code, message) => [{ path, ...unresolved(literal, code, message) }];
      const target = resolved(path, specifier);
      if (files.has(target) && packageOf(target) === owner) {
        if (!asIs.has(path) || !isPacked(owner, path) || isPacked(owner, target)) return [];
        return fault("unpublished-file", `"${specifier}" is not among the \`files\` that ${manifest} publishes.`);
      }
      const name = packageNameIn(specifier);
      if (!name || HOSTS.has(name) || owner.needs.includes(name)) return [];
      if (!isDeclared(path, (each) => each === name) && !isProjectPackage(name)) return [];
      const message = `Published code imports "${name}", which its users will not have: it is not among the \`dependencies\` of ${manifest}.`;
      return fault("development-package", message);
    }),
  );
}

/** Entry points that are not there, and that no build will make. */
export function entryFaults(owner) {
  if (hasBuild(owner)) return [];
  const path = join(owner.folder, "package.json");
  const lines = textOf(path).split("\n");
  const missing = entriesOf(owner).filter(
    (entry) => !entry.includes("*") && filesAt(entry).length === 0 && !mayExist(entry),
  );
  return [...new Set(missing)].map((entry) => {
    const own = relative(owner.folder, entry);
    const line = lines.findIndex((text) => text.includes(own)) + 1 || undefined;
    return {
      path,
      line,
      code: "missing-module",
      message: `The entry point "${own}" does not exist.`,
      kind: "unresolved",
    };
  });
}
