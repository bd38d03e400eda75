import { posix } from "node:path";
import { treeOf } from "../../languages/index.ts";
import type { FileVersion } from "../../schema/patch.ts";
import { nodesOfKind, type SyntaxNode } from "../../syntax/nodes.ts";
import { type Language, languageOf } from "../../syntax/parse.ts";

/** A file answers to some keys and asks for others. Where a key fits several files, all of them count as loaded. */
interface Linkage {
  strings: string;
  answersTo(path: string, project: Project): string[];
  asksFor(path: string, root: SyntaxNode, strings: string[]): string[];
}

/** By folder, the name under which others import it. */
type Project = Map<string, string>;

const { basename, dirname, join } = posix;
const textsOf = (root: SyntaxNode, ...kinds: string[]): string[] => nodesOfKind(root, kinds).map((node) => node.text());
const endingsOf = (path: string): string[] => path.split("/").map((_, at, parts) => parts.slice(at).join("/"));
const foldersOf = (path: string): string[] => (path === "." ? [] : [dirname(path), ...foldersOf(dirname(path))]);
const withoutEnding = (path: string): string => path.replace(/(\.d)?\.([cm]?[jt]sx?|py|java)$/, "");
const moduleOf = (path: string): string =>
  `./${withoutEnding(path)}`.replace(/\/(index|__init__)?$/, "").slice(2) || ".";
const homeOf = (path: string, project: Project, manifest: string): string | undefined =>
  foldersOf(path).find((folder) => project.has(join(folder, manifest)));

/** What is imported from a build's folder stands for the source. */
const unbuilt = (path: string): string => path.replace(/(^|\/)(dist|build|out|lib)(\/(esm|cjs))?(?=\/|$)/, "$1src");

const javascript: Linkage = {
  strings: "string_fragment",
  answersTo(path, project) {
    const home = homeOf(path, project, "package.json");
    const name = home && project.get(join(home, "package.json"));
    const asPackage = home ? [`folder ${home}`, `package ${name}`] : [];
    return [`at ${unbuilt(moduleOf(path))}`, ...endingsOf(moduleOf(path)).map((end) => `alias ${end}`), ...asPackage];
  },
  asksFor: (path, _, strings) =>
    strings.flatMap((text) => {
      if (!text.startsWith(".")) {
        const alias = /^[@~#$][\w-]*\/|^#|^(src|lib|app)\//.exec(text);
        const name = /^(@[^/]+\/)?[^/]+/.exec(text)?.[0];
        return [`package ${name}`, ...(alias ? [`alias ${moduleOf(text.slice(alias[0].length))}`] : [])];
      }
      const target = join(dirname(path), text).replace(/\/$/, "");
      return [`at ${unbuilt(moduleOf(target))}`, `folder ${target}`];
    }),
};

function pythonModules(path: string, statement: SyntaxNode): string[] {
  const names = statement.fieldChildren("name").map((name) => (name.field("name") ?? name).text());
  const from = statement.field("module_name")?.text();
  const modules = from ? [from, ...names.map((name) => `${from}${from.endsWith(".") ? "" : "."}${name}`)] : names;
  return modules.map((module) => {
    const dots = /^\.*/.exec(module)?.[0].length ?? 0;
    const below = module.slice(dots).replaceAll(".", "/");
    return dots > 0 ? join(dirname(path), "../".repeat(dots - 1), below).replace(/\/$/, "") : below;
  });
}

const python: Linkage = {
  strings: "string_content",
  answersTo: (path) => [
    ...endingsOf(moduleOf(path)).map((end) => `module ${end}`),
    ...(basename(path) === "conftest.py" ? [`conftest ${dirname(path)}`] : []),
  ],
  asksFor(path, root, strings) {
    const statements = nodesOfKind(root, ["import_statement", "import_from_statement"]);
    const named = strings.filter((text) => /^\w+(\.\w+)+$/.test(text)).map((text) => text.replaceAll(".", "/"));
    const modules = [...statements.flatMap((statement) => pythonModules(path, statement)), ...named];
    return [
      ...modules.flatMap((module) => [module, ...foldersOf(module)]).map((module) => `module ${module}`),
      ...foldersOf(path).map((folder) => `conftest ${folder}`),
    ];
  },
};

const go: Linkage = {
  strings: "interpreted_string_literal",
  answersTo(path, project) {
    if (path.endsWith("_test.go")) return [];
    const home = homeOf(path, project, "go.mod");
    const importPath = home && join(project.get(join(home, "go.mod")) ?? "", posix.relative(home, dirname(path)));
    return [`go ${dirname(path)}`, `go ${importPath}`];
  },
  asksFor: (path, _, strings) => [dirname(path), ...strings].map((name) => `go ${name}`),
};

/** A crate is compiled as one, and its tests see all of it. */
const rust: Linkage = {
  strings: "string_content",
  answersTo(path, project) {
    const home = homeOf(path, project, "Cargo.toml") ?? ".";
    const name = project.get(join(home, "Cargo.toml"))?.replaceAll("-", "_");
    const isTarget = ["tests", "examples", "benches"].includes(posix.relative(home, dirname(path)));
    return isTarget ? [] : [`crate ${name}`, `crate at ${home}`];
  },
  asksFor: (path, root) => [
    `crate at ${path.replace(/(^|\/)(src|tests|examples|benches)\/.*/, "") || "."}`,
    ...textsOf(root, "identifier").map((name) => `crate ${name}`),
  ],
};

const java: Linkage = {
  strings: "string_fragment",
  answersTo: (path) => [`class ${basename(withoutEnding(path))}`],
  asksFor: (_, root) => textsOf(root, "type_identifier", "identifier").map((name) => `class ${name}`),
};

const LINKAGES: Record<Language, Linkage> = { javascript, python, go, rust, java };

const OWN_NAME: Record<string, RegExp> = {
  "package.json": /"name"\s*:\s*"([^"]+)"/,
  "go.mod": /^module\s+"?([^\s"]+)/m,
  "Cargo.toml": /^name\s*=\s*["']([^"']+)/m,
};

const namesItsFolder = (path: string): boolean => Object.hasOwn(OWN_NAME, basename(path));

/** A string that names a file counts as well: that is how data is read and how a program is started. */
function keysAskedBy(file: FileVersion): Set<string> {
  const [language, root] = [languageOf(file.path), treeOf(file)];
  if (!language || !root) return new Set();
  const { strings, asksFor } = LINKAGES[language];
  const texts = textsOf(root, strings).map((text) => text.replace(/^"|"$/g, ""));
  const isImport = (text: string): boolean => language === "javascript" && /^\.\.?\/.*\.[cm]?[jt]sx?$/.test(text);
  const named = texts.filter((text) => /\w\.\w+$/.test(text) && !isImport(text));
  return new Set([...asksFor(file.path, root, texts), ...named.map((text) => `file ${basename(text)}`)]);
}

/** Gives the files that load a path, however indirectly: itself first, and then the nearest. */
export function loadersAmong(files: FileVersion[]): (path: string) => string[] {
  const project: Project = new Map(
    files
      .filter(({ path }) => namesItsFolder(path))
      .map(({ path, text }) => [path, text?.match(OWN_NAME[basename(path)] ?? "")?.[1] ?? ""]),
  );
  const asks = files.flatMap((file) => [...keysAskedBy(file)].map((key) => ({ key, path: file.path })));
  const askers = Map.groupBy(asks, ({ key }) => key);
  return (start) => {
    const loaders = new Set([start]);
    const followed = new Set<string>();
    for (const path of loaders) {
      const language = languageOf(path);
      for (const key of [`file ${basename(path)}`, ...(language ? LINKAGES[language].answersTo(path, project) : [])]) {
        if (!followed.has(key)) for (const asker of askers.get(key) ?? []) loaders.add(asker.path);
        followed.add(key);
      }
    }
    return [...loaders];
  };
}
