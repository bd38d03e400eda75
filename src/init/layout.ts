import { dirname, extname } from "node:path/posix";
import { isManifest, isSetAside, liesAmongSamples, roleOf, testFoldersOf } from "../../gate/facts/roles.ts";
import { globMatcher } from "../../gate/schema/globs.ts";
import type { Policy } from "../../gate/schema/policy.ts";
import { foldersAbove } from "../../sandbox/tree-view.ts";

/** Files that agree this far down are taken to have the same tests. */
const DEPTH = 3;

/** A repository's code, in groups of files that one path can stand for. */
export class Layout {
  /** The folders of examples and the like that are projects of their own. They are not tried. */
  readonly passedOver: string[];
  readonly #files: string[];
  readonly #groups: Map<string, string[]>;
  readonly #holdingTests: Set<string>;

  /** `withInlineTests` hold tests whatever their names say. */
  constructor(files: string[], withInlineTests: string[], policy: Policy) {
    const roots = new Set(files.filter(isManifest).map(dirname));
    const rootOf = (path: string): string => foldersAbove(path).find((folder) => roots.has(folder)) ?? ".";
    const isAside = (root: string): boolean =>
      liesAmongSamples(`${root}/_`) || (isSetAside(`${root}/_`) && testFoldersOf(`${root}/_`).length === 0);
    const code = files.filter((path) => ["source", "test"].includes(roleOf({ path })));
    const entries = policy.paths.map(({ match }) => globMatcher(match));
    const kindOf = (path: string): string =>
      [
        rootOf(path),
        dirname(path).split("/", DEPTH),
        extname(path),
        roleOf({ path }),
        entries.map((matches) => matches(path)),
      ].join("\0");
    const tried = code.filter((path) => !isAside(rootOf(path)));
    this.passedOver = [...new Set(code.map(rootOf))].filter(isAside);
    this.#files = code;
    this.#groups = new Map([...Map.groupBy(tried, kindOf).values()].map((group) => [group[0] ?? "", group]));
    this.#holdingTests = new Set([...code.filter((path) => roleOf({ path }) === "test"), ...withInlineTests]);
  }

  /** One path of each group. */
  get samples(): string[] {
    return [...this.#groups.keys()];
  }

  filesLike(samples: string[]): string[] {
    return samples.flatMap((sample) => this.#groups.get(sample) ?? []);
  }

  holdsTests(samples: string[]): boolean {
    return this.filesLike(samples).some((path) => this.#holdingTests.has(path));
  }

  /** Folders, or else globs or paths, that match the files like these and no other code. */
  patternsFor(samples: string[]): string[] {
    const files = new Set(this.filesLike(samples));
    const others = this.#files.filter((path) => !files.has(path));
    const shared = new Set(others.flatMap(foldersAbove));
    const kindOf = (path: string): string => `${dirname(path)}/*${extname(path)}`.replace(/^\.\//, "");
    const sharedKinds = new Set(others.map(kindOf));
    const patterns = [...files].map(
      (path) =>
        foldersAbove(path).findLast((folder) => folder !== "." && !shared.has(folder)) ??
        (extname(path) && !sharedKinds.has(kindOf(path)) ? kindOf(path) : path),
    );
    return [...new Set(patterns)];
  }
}
