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

export interface Ecosystem {
  manifests: RegExp;
  read(text: string, path: string): Manifest;
  /** The form in which two spellings of one package are equal. */
  canonical?(name: string): string;
}

/** A registry that a manifest adds, which can supply any package. */
export const registryAt = (url: string): Dependency => ({ name: "packages", source: url, indirect: true });
