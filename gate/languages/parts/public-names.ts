import type { SyntaxNode } from "../../syntax/nodes.ts";

/** What is `unlisted` can be reached but was never promised: it is marked internal, or only imported for use. */
export type Visibility = "public" | "unlisted" | "private";

/** A way to a name: from the module that `from` means, or else from this one, through each of `names`. */
export interface Link {
  from?: string | undefined;
  names: string[];
}

export interface Parameter {
  name: string;
  passed: "by position" | "by name" | "either way";
  isOptional: boolean;
  /** Where a language lets any argument be left out: whether the function copes without this one. */
  copesWithout?(): boolean;
}

export interface Signature {
  parameters: Parameter[];
  takesMorePositions?: boolean;
  takesMoreNames?: boolean;
  /** Where they tell overloads apart. */
  types?: string;
}

/** A name that a module or a type binds. What is left out is unknown, and so is never found to have changed. */
export interface Binding {
  name: string;
  line: number;
  visibility: Visibility;
  /** It is an import, a re-export or an alias. */
  link?: Link | undefined;
  /** How it is called or constructed. */
  signatures?: Signature[] | undefined;
  members?: Binding[] | undefined;
  inherits?: Link[] | undefined;
}

/** What one file declares. */
export interface Outline {
  bindings: Binding[];
  /** Modules all of whose names it takes in. */
  stars?: { link: Link; visibility: Visibility }[];
  /** Members that are declared apart from their type. */
  additions?: { owner: string; members: Binding[] }[];
  /** Where the file lists its public names: no others are. */
  listed?: Map<string, { line: number }> | undefined;
  /** Names that it may bind in ways that cannot be read, as a macro does. */
  mayBind?: Set<string>;
  /** The modules that are written inside it. */
  inner?: Map<string, Outline>;
}

export interface Module {
  /** Its file, or the folder whose `files` share it. */
  path: string;
  files?: string[];
  /** The way to it, where it is written inside a file. */
  inner?: string[];
}

/** One side of the repository. */
export interface Project {
  paths: ReadonlySet<string>;
  /** Empty where there is no such file, or it has not been fetched yet. */
  read(path: string): string;
}

/** Something that a package's users import or run. */
export interface Entry {
  /** As they write it. */
  name: string;
  /** Where it is no module. */
  kind?: "command" | "feature";
  /** The package's folder. */
  home: string;
  /** Absent where the source cannot be found. */
  module?: Module | undefined;
  /** The manifest that lists it. */
  listedIn?: string;
  /** It is public only because nothing hides it, so a name may leave it while another entry still offers that name. */
  isImplicit?: boolean;
  /** It is there for the project's own program, so only what the project's documentation names has other users. */
  isIncidental?: boolean;
}

/** What a language's packages offer to their users. */
export interface PublicNames {
  outlineOf(root: SyntaxNode, path: string): Outline;
  /** The entries that may lead to a file or that it lists, where it is a manifest. This side may lack the file. */
  entriesFor(path: string, project: Project): Entry[];
  /** The module that a link's `from` means, if the repository has it. */
  moduleAt(from: string, origin: Module, project: Project): Module | undefined;
  /** The names of the manifests that list entries. */
  manifests?: string[];
  /** Whether another module can import a private name, and so offer it. */
  importsPrivateNames?: boolean;
}
