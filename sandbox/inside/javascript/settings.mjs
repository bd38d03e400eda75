// Compiler options. Only aliases come from the project, so no setting of its own can switch the floor off.
import { dirname, join, resolve } from "node:path";
import { api, isTypeScript, ts } from "./compiler.mjs";
import { files, foldersAbove, isFile, memoised } from "./tree.mjs";

const LENIENT = {
  allowJs: true,
  checkJs: true,
  noEmit: true,
  strict: false,
  // Without it, an object in JavaScript has every member.
  noImplicitAny: true,
  skipLibCheck: true,
  types: [],
  lib: ["lib.esnext.d.ts"],
  target: ts.ScriptTarget.ESNext,
  module: ts.ModuleKind.Preserve,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  jsx: ts.JsxEmit.Preserve,
  allowImportingTsExtensions: true,
  resolveJsonModule: true,
  experimentalDecorators: true,
};

const configAt = memoised((path) => {
  const file = isFile(path) ? path : join(path, "tsconfig.json");
  if (!isFile(file)) return null;
  const { options, fileNames, projectReferences = [] } = api.parseConfigFile(file);
  return { file, options, names: new Set(fileNames), references: projectReferences.map((each) => each.path) };
});

function withReferences(path, seen = new Set()) {
  const config = configAt(path);
  if (!config || seen.has(config.file)) return [];
  seen.add(config.file);
  return [config, ...config.references.flatMap((each) => withReferences(each, seen))];
}

const settingsFrom = memoised((config) => {
  const {
    paths = {},
    baseUrl,
    pathsBasePath,
    rootDirs,
    customConditions,
    verbatimModuleSyntax,
  } = config?.options ?? {};
  const from = baseUrl ?? pathsBasePath ?? dirname(config?.file ?? ".");
  const aliases = Object.entries(paths).map(([alias, targets]) => [alias, targets.map((each) => resolve(from, each))]);
  // This compiler no longer has baseUrl.
  const all = { ...(baseUrl && { "*": [join(baseUrl, "*")] }), ...Object.fromEntries(aliases) };
  const options = { ...LENIENT, paths: all, rootDirs, customConditions };
  return { options, aliases, keepsImports: verbatimModuleSyntax, resolver: api.createModuleResolver(options) };
});

/** Files under the same tsconfig.json get the same object. */
export const settingsFor = memoised((path) => {
  const candidates = foldersAbove(path).flatMap((at) => [join(at, "tsconfig.json"), join(at, "jsconfig.json")]);
  const nearest = candidates.find((each) => files.has(each));
  const configs = nearest ? withReferences(nearest) : [];
  return settingsFrom(configs.find(({ names }) => names.has(path)) ?? configs[0]);
});

/** Tells which files these calls of the project's own compiler check. */
export function coverageBy(calls) {
  const configs = calls.flatMap(({ projects, isBuild }) =>
    projects.flatMap((path) => (isBuild ? withReferences(path) : (configAt(path) ?? []))),
  );
  return (path) =>
    configs.some(
      ({ names, options }) => names.has(path) && !options.noCheck && (isTypeScript(path) || options.checkJs),
    );
}
