/** Patterns for a file's name, without its folders. */
export interface FileNames {
  /** Code that the grammar does not read. */
  unparsedCode?: RegExp;
  /** Tests, wherever they lie. */
  tests?: RegExp;
  /** Tests only in a folder of tests. */
  testsInTestFolders?: RegExp;
  /** The toolchain keeps these from the product, so nothing that imports one makes it the product's. */
  onlyForTests?: RegExp;
  /** The tests' helpers, wherever they lie. */
  support?: RegExp;
  /** Recorded results, wherever they lie. */
  snapshots?: RegExp;
  /** Code that a runner loads before any test. */
  setUp?: RegExp;
  /** Files whose only job is to configure a runner. */
  runnerSettings?: RegExp;
  /** Files that can configure a runner, and have other jobs too. */
  sharedSettings?: RegExp;
  /** Other tools' settings, where the ending does not tell. */
  settings?: RegExp;
  manifests?: RegExp;
  locks?: RegExp;
  /** Code for the project's own upkeep. */
  tooling?: RegExp;
  /** The file that an import of its folder loads. */
  standsForFolder?: RegExp;
  /** Folders below which import paths start, and which they therefore leave out. */
  importRoots?: RegExp;
}

/** Patterns for a whole path. */
export interface Places {
  /** The product's, whatever the folders below are called. */
  product?: RegExp;
  /** What a build puts into the product, whether or not code names it. */
  packaged?: RegExp;
  /** The tests', even below a place of the product's. */
  tests?: RegExp;
  /** Samples that tests work on. */
  samples?: RegExp;
  settings?: RegExp;
  /** Other people's code, as a package manager installs it. */
  installed?: RegExp;
  /** What its tools leave in a work tree, and nobody means to commit. */
  leftovers?: RegExp;
}

/** What a language's conventions say of a file by its path alone. */
export interface Paths {
  names: FileNames;
  places?: Places;
  /** Whether its runners pick test files by name, so that other code in a folder of tests only helps them. */
  picksTestsByName?: boolean;
}
