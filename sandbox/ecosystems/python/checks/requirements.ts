import { join } from "node:path/posix";
import { at, listOf, readDocument, stringsOf, tableOf } from "../../../../gate/syntax/documents.ts";
import type { TreeView } from "../../../tree-view.ts";
import { iniValue } from "../ini.ts";
import { isPackage, type Manifest } from "../manifest.ts";
import { needsOf } from "../needs.ts";
import { requirementsIn, specifierOf } from "../tables.ts";

/** The names of lists that users of the project do not install. Python reads this too. */
export const FOR_DEVELOPERS =
  /(^|[-_])((py|unit)?test(s|ing)?|dev(el(op(ment)?)?)?|ci|local|tox|docs?|lint(ing|ers?)?|typ(es|ing|echeck)|mypy|style|qa|checks?|bench\w*)($|[-_])/;

/** A name, perhaps with extras, versions and markers. Not a path, an address or an option. */
const FROM_AN_INDEX = /^[a-z\d][\w.-]*\s*(\[[\w\s,.-]*\])?\s*(\(?[<>=!~][^@/]*|;[^@/]*)?$/i;

export const nameOf = (requirement: string): string =>
  (requirement.match(/^[\w.-]*/)?.[0] ?? "").toLowerCase().replace(/[_.]/g, "-");

export const pyprojectOf = ({ text }: Manifest) => readDocument("toml", text("pyproject.toml")) ?? {};

/** Every requirement that a folder declares, by the name of its list. The package's own are named "main". */
async function listsOf(tree: TreeView, manifest: Manifest): Promise<[string, string[]][]> {
  const { folder, pyproject, text } = manifest;
  const poetry = Object.entries(pyproject.tool?.poetry?.dependencies ?? {});
  const withOptional = Object.fromEntries(poetry.map(([name, details]) => [name, { ...details, optional: false }]));
  const own = [
    ...stringsOf(at(pyprojectOf(manifest), "project", "dependencies")),
    ...requirementsIn(withOptional, "."),
    ...iniValue(text("setup.cfg"), "options", "install-requires"),
  ];
  const expand = async (argument: string): Promise<string[]> => {
    const [, option, value = ""] = argument.match(/^--(requirement|group)=(?:.*:)?(.*)/) ?? [];
    if (option === "group") return pyproject["dependency-groups"]?.[value] ?? [];
    return option ? ((await tree.read(join(folder, value))) ?? "").split("\n") : [argument];
  };
  const needs = needsOf(tree, manifest, folder).map(async ({ name, extra, args }): Promise<[string, string[]]> => {
    const extras = extra ? (pyproject.project?.["optional-dependencies"][extra] ?? []) : [];
    // Users can ask for an extra, but for no group, whatever it is called.
    const isGroup = !extra && name !== "main" && !args.some((each) => each.startsWith("--requirement="));
    return [isGroup ? `dev-${name}` : name, [...extras, ...(await Promise.all(args.map(expand))).flat()]];
  });
  const lists: [string, string[]][] = [["main", own], ...(await Promise.all(needs))];
  return lists.map(([name, lines]) => [name, lines.map((line) => line.replace(/\s(#|--|\\).*/s, "").trim())]);
}

export async function declaredIn(tree: TreeView, manifest: Manifest): Promise<string[]> {
  return (await listsOf(tree, manifest)).flatMap(([, lines]) => lines).filter((line) => FROM_AN_INDEX.test(line));
}

/** What the project's users get or can ask for. Null where it does not say. */
export async function forUsers(tree: TreeView, manifests: Manifest[]): Promise<string[] | null> {
  const lists = (await Promise.all(manifests.map((manifest) => listsOf(tree, manifest)))).flat();
  const lines = lists.flatMap(([name, each]) => (FOR_DEVELOPERS.test(name) ? [] : each)).filter(nameOf);
  return lines.length > 0 || manifests.some(isPackage) ? lines : null;
}

/** What pre-commit installs for a tool: the version that its hook is at, then the hook's additions. */
export async function fromPreCommit(tree: TreeView, root: string, tool: string): Promise<string[]> {
  const name = ".pre-commit-config.yaml";
  const text = (await tree.read(join(root, name))) ?? (await tree.read(name)) ?? "";
  return listOf(readDocument("yaml", text)?.repos).flatMap((repository) => {
    const { rev, hooks } = tableOf(repository);
    const hook = listOf(hooks).find((each) => `${at(each, "id")}-`.startsWith(`${tool}-`));
    if (!hook) return [];
    const frozen = text.split(`${rev}`)[1]?.match(/^["']?[ \t]*# frozen: (\S+)/)?.[1];
    const version = `${frozen ?? rev}`.match(/^v?(\d+(\.\d+)+)$/)?.[1];
    const added = stringsOf(at(hook, "additional_dependencies")).filter((each) => FROM_AN_INDEX.test(each));
    return [...(version ? [`${tool}==${version}`] : []), ...added];
  });
}

/** The versions of Python that the project says it runs on. */
export function requiredPython(manifest: Manifest): string {
  const { pyproject, text } = manifest;
  const [stated] = stringsOf(at(pyprojectOf(manifest), "project", "requires-python"));
  const legacy = `${text("setup.py")}\n${text("setup.cfg")}`.match(/python_requires\s*=\s*["']?([<>=!~][^"'\n]*)/)?.[1];
  return stated ?? legacy ?? specifierOf(pyproject.tool?.poetry?.dependencies?.python?.version ?? "*");
}
