import { posix } from "node:path";
import { derived } from "../../derived.ts";
import { isSetAside, roleOf } from "../../facts/roles.ts";
import { isNamedByTest } from "../../facts/test-inputs.ts";
import { textAt } from "../../patch/files.ts";
import { addedLines } from "../../patch/lines.ts";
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
const SAMPLE_PROJECT = /(^|\/)(testdata|_*fixtures?_*)\//;
const VENDORED = /(^|\/)(node_modules|vendor)\/[^/]+\//;

export interface Addition extends Dependency {
  change: Change;
  ecosystem: Ecosystem;
}

const nameIn = (ecosystem: Ecosystem, name: string): string => ecosystem.canonical?.(name) ?? name;
const keyOf = (ecosystem: Ecosystem, { name, source = "" }: Dependency): string =>
  `${nameIn(ecosystem, name)} ${source}`;

type Placed = Manifest & { path: string };

const manifestIn = (ecosystem: Ecosystem, file: Pick<FileVersion, "path" | "text"> | null): Placed[] =>
  file?.text && ecosystem.manifests.test(file.path)
    ? [{ ...ecosystem.read(file.text, file.path), path: file.path }]
    : [];

/** Tells whether `manifests` use or define a package. An example or a fixture vouches only for others of its kind. */
function knownFrom(ecosystem: Ecosystem, manifests: Placed[]): (addition: Addition) => boolean {
  const keysOf = ({ name, dependencies }: Manifest): string[] =>
    [...(name ? [{ name }] : []), ...dependencies].map((each) => keyOf(ecosystem, each));
  const anywhere = new Set(manifests.flatMap(keysOf));
  const inProduct = new Set(manifests.filter(({ path }) => !isSetAside(path)).flatMap(keysOf));
  return (addition) => (isSetAside(addition.change.path) ? anywhere : inProduct).has(keyOf(ecosystem, addition));
}

/** A package that the patch's own code imports is not indirect, whatever its manifest says. */
function isImported({ changes }: Submission, { name }: Dependency): boolean {
  const words = name.replace(/[^\w/]/g, ".");
  const imports = new RegExp(`^\\s*((import|from) ${words}\\b|(import )?([\\w.]+ )?"${words}["/])`);
  const code = changes.filter((change) => roleOf(change) === "source" && !VENDORED.test(change.path));
  return code.some((change) => addedLines(change).some(({ text }) => text.length < 300 && imports.test(text)));
}

/** Dependencies at head that no changed manifest had at base. */
const candidatesOf = derived((submission: Submission): Addition[] => {
  const isTestInput = ({ path }: Change): boolean =>
    SAMPLE_PROJECT.test(path) && isNamedByTest(submission, posix.dirname(path));
  const changes = submission.changes.filter((change) => !isTestInput(change));
  return ECOSYSTEMS.flatMap((ecosystem) => {
    const heads = changes.flatMap((change) => manifestIn(ecosystem, change.head).map((each) => ({ change, ...each })));
    const all = heads.flatMap(({ change, dependencies }) =>
      dependencies.map((each) => ({ ...each, change, ecosystem })),
    );
    const isKnown = knownFrom(ecosystem, [
      ...changes.flatMap((change) => manifestIn(ecosystem, change.base)),
      ...heads.map(({ name, path, dependencies }) => {
        const local = dependencies.filter(({ source }) => source === LOCAL);
        return { name, path, dependencies: local.map((each) => ({ name: each.name })) };
      }),
    ]);
    const counts = (each: Dependency): boolean =>
      each.source
        ? each.source !== LOCAL && !isUsualRegistry(each.source)
        : !each.indirect || isImported(submission, each);
    return all.filter((each) => !isKnown(each) && counts(each));
  });
});

const siblingsIn = (ecosystem: Ecosystem, { paths }: Submission): string[] =>
  paths
    .filter((path) => ecosystem.manifests.test(path))
    .sort((one, other) => Number(isSetAside(one)) - Number(isSetAside(other)))
    .slice(0, MAX_SIBLINGS);

const ecosystemsOf = (submission: Submission): Ecosystem[] => [
  ...new Set(candidatesOf(submission).map((candidate) => candidate.ecosystem)),
];

/** The other manifests are read only when something looks new. */
export const manifestsWanted = (submission: Submission): string[] =>
  ecosystemsOf(submission).flatMap((ecosystem) => siblingsIn(ecosystem, submission));

/** Dependencies, or sources of them, that are new to the whole repository. Each comes once. */
export function additionsOf(submission: Submission): Addition[] {
  return ecosystemsOf(submission).flatMap((ecosystem) => {
    const siblings = siblingsIn(ecosystem, submission).flatMap((path) =>
      manifestIn(ecosystem, { path, text: textAt(submission, "base", path) ?? null }),
    );
    const isKnown = knownFrom(ecosystem, siblings);
    const fresh = candidatesOf(submission).filter((each) => each.ecosystem === ecosystem && !isKnown(each));
    return [...new Map(fresh.map((each) => [keyOf(ecosystem, each), each])).values()];
  });
}
