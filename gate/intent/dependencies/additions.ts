import { derived } from "../../derived.ts";
import { textAt } from "../../patch/files.ts";
import type { Change, FileVersion } from "../../schema/patch.ts";
import type { Submission } from "../../schema/submission.ts";
import { cargo } from "./cargo.ts";
import { type Dependency, type Ecosystem, LOCAL, type Manifest } from "./ecosystem.ts";
import { go } from "./go.ts";
import { gradle } from "./gradle.ts";
import { maven } from "./maven.ts";
import { npm } from "./npm.ts";
import { python } from "./python.ts";
import { isUsualRegistry } from "./registries.ts";
import { submodules } from "./submodules.ts";

const ECOSYSTEMS: Ecosystem[] = [npm, python, go, cargo, maven, gradle, submodules];
const MAX_SIBLINGS = 500;
const NOT_OURS = /(^|\/)(node_modules|vendor|testdata|_*fixtures?_*)\//;

export interface Addition extends Dependency {
  change: Change;
  ecosystem: Ecosystem;
}

const isManifest = (ecosystem: Ecosystem, path: string): boolean =>
  ecosystem.manifests.test(path) && !NOT_OURS.test(path);
const nameIn = (ecosystem: Ecosystem, name: string): string => ecosystem.canonical?.(name) ?? name;
const keyOf = (ecosystem: Ecosystem, { name, source = "" }: Dependency): string =>
  `${nameIn(ecosystem, name)} ${source}`;

const manifestIn = (ecosystem: Ecosystem, file: Pick<FileVersion, "path" | "text"> | null): Manifest[] =>
  file?.text && isManifest(ecosystem, file.path) ? [ecosystem.read(file.text, file.path)] : [];

/** What `manifests` make known: each dependency from its source, and the packages that they define. */
function knownFrom(ecosystem: Ecosystem, manifests: Manifest[]): Set<string> {
  const own = manifests.flatMap(({ name }) => (name ? { name } : []));
  return new Set([...own, ...manifests.flatMap((each) => each.dependencies)].map((each) => keyOf(ecosystem, each)));
}

/** Dependencies at head that no changed manifest had at base. */
const candidatesOf = derived(({ changes }: Submission): Addition[] =>
  ECOSYSTEMS.flatMap((ecosystem) => {
    const heads = changes.flatMap((change) => manifestIn(ecosystem, change.head).map((each) => ({ change, ...each })));
    const all = heads.flatMap((head) => head.dependencies);
    const local = new Set(all.filter(({ source }) => source === LOCAL).map(({ name }) => name));
    const known = knownFrom(ecosystem, [
      ...changes.flatMap((change) => manifestIn(ecosystem, change.base)),
      ...heads.map(({ name }) => ({ name, dependencies: [] })),
    ]);
    const isNew = (each: Dependency): boolean =>
      !known.has(keyOf(ecosystem, each)) &&
      (each.source ? each.source !== LOCAL && !isUsualRegistry(each.source) : !each.indirect && !local.has(each.name));
    return heads.flatMap(({ change, dependencies }) =>
      dependencies.filter(isNew).map((each) => ({ ...each, change, ecosystem })),
    );
  }),
);

const siblingsIn = (ecosystem: Ecosystem, { paths }: Submission): string[] =>
  paths.filter((path) => isManifest(ecosystem, path)).slice(0, MAX_SIBLINGS);

const ecosystemsOf = (submission: Submission): Ecosystem[] => [
  ...new Set(candidatesOf(submission).map((candidate) => candidate.ecosystem)),
];

/** The other manifests are read only when something looks new. */
export const manifestsWanted = (submission: Submission): string[] =>
  ecosystemsOf(submission).flatMap((ecosystem) => siblingsIn(ecosystem, submission));

/** Dependencies, or sources of them, that are new to the whole repository. Each comes once. */
export function additionsOf(submission: Submission): Addition[] {
  return ecosystemsOf(submission).flatMap((ecosystem) => {
    const siblings = siblingsIn(ecosystem, submission).map((path) => ({
      path,
      text: textAt(submission, "base", path) ?? null,
    }));
    const known = knownFrom(
      ecosystem,
      siblings.flatMap((file) => manifestIn(ecosystem, file)),
    );
    const fresh = candidatesOf(submission).filter(
      (each) => each.ecosystem === ecosystem && !known.has(keyOf(ecosystem, each)),
    );
    return [...new Map(fresh.map((each) => [keyOf(ecosystem, each), each])).values()];
  });
}
