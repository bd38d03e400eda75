import { posix } from "node:path";
import { derived } from "../../derived.ts";
import { isSetAside, liesAmongSamples, roleOf } from "../../facts/roles.ts";
import { isNamedByTest } from "../../facts/test-inputs.ts";
import { type Dependency, LOCAL, type Manifest, type ManifestFormat } from "../../languages/parts/manifests.ts";
import { textAt } from "../../patch/files.ts";
import { addedLines } from "../../patch/lines.ts";
import type { Change, FileVersion } from "../../schema/patch.ts";
import type { Submission } from "../../schema/submission.ts";
import { FORMATS, isUsualRegistry } from "./formats.ts";

const MAX_SIBLINGS = 500;

export interface Addition extends Dependency {
  change: Change;
  format: ManifestFormat;
}

const nameIn = (format: ManifestFormat, name: string): string => format.canonical?.(name) ?? name;
const keyOf = (format: ManifestFormat, { name, source = "" }: Dependency): string =>
  `${nameIn(format, name)} ${source}`;

type ManifestFile = Manifest & { path: string };

const manifestIn = (format: ManifestFormat, file: Pick<FileVersion, "path" | "text"> | null): ManifestFile[] =>
  file?.text && format.files.test(file.path) ? [{ ...format.read(file.text, file.path), path: file.path }] : [];

/** Tells whether `manifests` use or define a package. An example or a fixture vouches only for others of its kind. */
function knownFrom(format: ManifestFormat, manifests: ManifestFile[]): (addition: Addition) => boolean {
  const keysOf = ({ name, dependencies }: Manifest): string[] =>
    [...(name ? [{ name }] : []), ...dependencies].map((each) => keyOf(format, each));
  const anywhere = new Set(manifests.flatMap(keysOf));
  const inProduct = new Set(manifests.filter(({ path }) => !isSetAside(path)).flatMap(keysOf));
  return (addition) => (isSetAside(addition.change.path) ? anywhere : inProduct).has(keyOf(format, addition));
}

/** A package that the patch's own code imports is not indirect, whatever its manifest says. */
function isImported({ changes }: Submission, { name, format }: Addition): boolean {
  const imports = format.importOf?.(name);
  if (!imports) return false;
  const code = changes.filter((change) => roleOf(change) === "source" && !format.vendored?.test(change.path));
  return code.some((change) => addedLines(change).some(({ text }) => text.length < 300 && imports.test(text)));
}

/** Dependencies at head that no changed manifest had at base. */
const candidatesOf = derived((submission: Submission): Addition[] => {
  const isTestInput = ({ path }: Change): boolean =>
    liesAmongSamples(path) && isNamedByTest(submission, posix.dirname(path));
  const changes = submission.changes.filter((change) => !isTestInput(change));
  return FORMATS.flatMap((format) => {
    const heads = changes.flatMap((change) => manifestIn(format, change.head).map((each) => ({ change, ...each })));
    const all = heads.flatMap(({ change, dependencies }) => dependencies.map((each) => ({ ...each, change, format })));
    const isKnown = knownFrom(format, [
      ...changes.flatMap((change) => manifestIn(format, change.base)),
      ...heads.map(({ name, path, dependencies }) => {
        const local = dependencies.filter(({ source }) => source === LOCAL);
        return { name, path, dependencies: local.map((each) => ({ name: each.name })) };
      }),
    ]);
    const counts = (each: Addition): boolean =>
      each.source
        ? each.source !== LOCAL && !isUsualRegistry(each.source)
        : !each.indirect || isImported(submission, each);
    return all.filter((each) => !isKnown(each) && counts(each));
  });
});

const siblingsIn = (format: ManifestFormat, { paths }: Submission): string[] =>
  paths
    .filter((path) => format.files.test(path))
    .sort((one, other) => Number(isSetAside(one)) - Number(isSetAside(other)))
    .slice(0, MAX_SIBLINGS);

const formatsOf = (submission: Submission): ManifestFormat[] => [
  ...new Set(candidatesOf(submission).map((candidate) => candidate.format)),
];

/** The other manifests are read only when something looks new. */
export const manifestsWanted = (submission: Submission): string[] =>
  formatsOf(submission).flatMap((format) => siblingsIn(format, submission));

/** Dependencies, or sources of them, that are new to the whole repository. Each comes once. */
export function additionsOf(submission: Submission): Addition[] {
  return formatsOf(submission).flatMap((format) => {
    const siblings = siblingsIn(format, submission).flatMap((path) =>
      manifestIn(format, { path, text: textAt(submission, "base", path) ?? null }),
    );
    const isKnown = knownFrom(format, siblings);
    const fresh = candidatesOf(submission).filter((each) => each.format === format && !isKnown(each));
    return [...new Map(fresh.map((each) => [keyOf(format, each), each])).values()];
  });
}
