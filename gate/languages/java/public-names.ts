import { posix } from "node:path";
import { kindOf, nodesOfKind, type SyntaxNode } from "../../syntax/nodes.ts";
import { binding, childrenOfKind, nearest, partsOf } from "../outlines.ts";
import type {
  Binding,
  Entry,
  Link,
  Outline,
  Project,
  PublicNames,
  Signature,
  Visibility,
} from "../parts/public-names.ts";
import { grammar } from "./grammar.ts";

const TYPE = /^(class|interface|enum|record|annotation_type)_declaration$/;
const NOT_PROMISED = /@(\w+\.)*(Override|Internal|VisibleForTesting)\b/;
const INHERITED = /^(toString|equals|hashCode|clone|finalize|main)$/;
const SOURCE_ROOT = /^((?:.*\/)?)src\/main\/java\//;
const BUILDS_A_PROGRAM =
  /spring-boot-maven-plugin|org\.springframework\.boot['"]\)? version|<packaging>war|\bmainClass\b|com\.android\.application|quarkus/;

function visibilityOf(node: SyntaxNode, isImplied: boolean): Visibility {
  const [modifiers] = childrenOfKind(node, "modifiers");
  const isOpen = isImplied
    ? childrenOfKind(modifiers, "private").length === 0
    : childrenOfKind(modifiers, "public", "protected").length > 0;
  if (!isOpen) return "private";
  return NOT_PROMISED.test(modifiers?.text() ?? "") || INHERITED.test(node.field("name")?.text() ?? "")
    ? "unlisted"
    : "public";
}

const bareType = (type: SyntaxNode | null | undefined): string => type?.text().replace(/<.*>|\s/gs, "") ?? "";

function signatureOf(node: SyntaxNode): Signature {
  const fixed = childrenOfKind(node.field("parameters"), "formal_parameter");
  const rest = childrenOfKind(node.field("parameters"), "spread_parameter");
  return {
    parameters: fixed.map((each) => ({
      name: each.field("name")?.text() ?? "",
      passed: "by position",
      isOptional: false,
    })),
    takesMorePositions: rest.length > 0,
    types: [...fixed.map((each) => bareType(each.field("type"))), ...rest.map(() => "...")].join(", "),
  };
}

function typeOf(node: SyntaxNode): Partial<Binding> {
  const kind = kindOf(node);
  const parts = partsOf(node.field("body")).flatMap((each) =>
    kindOf(each) === "enum_body_declarations" ? partsOf(each) : each,
  );
  const constructors = parts.filter((each) => kindOf(each) === "constructor_declaration");
  const open = constructors.filter((each) => visibilityOf(each, false) === "public");
  const implicit =
    kind === "record_declaration" || (kind === "class_declaration" && constructors.length === 0) ? [node] : [];
  const signatures = [...open, ...implicit].map(signatureOf);
  const components = partsOf(node.field("parameters")).flatMap((each) => each.fieldChildren("name"));
  const parents = childrenOfKind(node, "superclass", "super_interfaces", "extends_interfaces")
    .flatMap(partsOf)
    .flatMap((each) => (kindOf(each) === "type_list" ? partsOf(each) : each));
  return {
    members: [
      ...parts.flatMap((each) =>
        declaredBy(each, /^(interface|annotation)/.test(kind) || kindOf(each) === "enum_constant"),
      ),
      ...components.map((name) => binding(name, "public")),
      ...node
        .fieldChildren("name")
        .map((name) => binding(name, signatures.length > 0 ? "public" : "private", { signatures })),
    ],
    inherits: parents.map((each): Link => ({ names: bareType(each).split(".") })),
  };
}

function declaredBy(node: SyntaxNode, isImplied: boolean): Binding[] {
  const kind = kindOf(node);
  if (kind.endsWith("constructor_declaration")) return [];
  const names = [node, ...node.fieldChildren("declarator")].flatMap((each) => each.fieldChildren("name"));
  const shape = TYPE.test(kind)
    ? typeOf(node)
    : kind === "method_declaration"
      ? { signatures: [signatureOf(node)] }
      : {};
  return names.map((name) => binding(name, visibilityOf(node, isImplied), shape));
}

const parentsOf = ({ inherits = [], members = [] }: Binding): string[] => [
  ...inherits.flatMap(({ names }) => names.slice(0, 1)),
  ...members.flatMap(parentsOf),
];

/** A type that is extended is imported, or lies in the same package. */
function outlineOf(root: SyntaxNode): Outline {
  const types = partsOf(root).flatMap((each) => (TYPE.test(kindOf(each)) ? declaredBy(each, false) : []));
  const imported = childrenOfKind(root, "import_declaration").map((each) => partsOf(each)[0]?.text() ?? "");
  const parents = [...new Set(types.flatMap(parentsOf))]
    .filter((name) => !types.some((type) => type.name === name))
    .map((name): Binding => {
      const from = imported.find((each) => each.endsWith(`.${name}`)) ?? name;
      return { name, line: 1, visibility: "private", link: { from, names: [name] } };
    });
  return { bindings: [...types, ...parents] };
}

function entriesFor(path: string, project: Project): Entry[] {
  const [root, home] = SOURCE_ROOT.exec(path) ?? [];
  if (!root || !project.paths.has(path) || /\/(internal|impl)\//.test(path.slice(root.length - 1))) return [];
  const name = path
    .slice(root.length)
    .replace(/\.java$/, "")
    .replaceAll("/", ".");
  const descriptor = project.read(`${root}module-info.java`);
  const exported =
    descriptor &&
    nodesOfKind(grammar.parse(descriptor), ["exports_module_directive"]).filter((each) => !each.field("modules"));
  if (exported && !exported.some((each) => each.field("package")?.text() === name.replace(/\.\w+$/, ""))) return [];
  const build = project.read(nearest(["pom.xml", "build.gradle", "build.gradle.kts"], path, project) ?? "");
  return [{ name, home: home || ".", module: { path }, isIncidental: BUILDS_A_PROGRAM.test(build) }];
}

export const publicNames: PublicNames = {
  outlineOf,
  entriesFor,
  moduleAt(from, origin, { paths }) {
    const folder = from.includes(".") ? (SOURCE_ROOT.exec(origin.path)?.[0] ?? ".") : posix.dirname(origin.path);
    const path = posix.join(folder, `${from.replaceAll(".", "/")}.java`);
    return paths.has(path) ? { path } : undefined;
  },
};
