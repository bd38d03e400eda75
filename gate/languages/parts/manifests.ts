export interface Dependency {
  name: string;
  /** Where it comes from, without a version: a URL, an alias, or `LOCAL`. Absent for the usual registry. */
  source?: string | undefined;
  /** Listed only because another dependency needs it, or to pin it. Only its source is judged. */
  indirect?: boolean;
}

/** A folder of this repository. */
export const LOCAL = "a local folder";

export interface Manifest {
  /** The package that it defines. */
  name?: string | undefined;
  dependencies: Dependency[];
}

/** The files in which one package manager is told what to install. */
export interface ManifestFormat {
  files: RegExp;
  read(text: string, path: string): Manifest;
  /** The form in which two spellings of one package are equal. */
  canonical?(name: string): string;
  /** Its public registries, each a host or a host and path. */
  registries?: string[];
  /** A line of code that imports the package. Needed where a manifest can call a dependency indirect. */
  importOf?(name: string): RegExp;
  /** Folders that hold copies of dependencies, whose imports are not the project's. */
  vendored?: RegExp;
  /** The URL in a line of a lock file, where no key such as `resolved` or `source` leads it. */
  unkeyedSource?: RegExp;
  /** The name of the lock entry at `line`, if `url` is the registry's copy of another package. */
  swappedPackage?(lines: string[], line: number, url: string): string | undefined;
}

/** A registry that a manifest adds, which can supply any package. */
export const registryAt = (url: string): Dependency => ({ name: "packages", source: url, indirect: true });
