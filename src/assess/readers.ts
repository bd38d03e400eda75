import {
  clueFinder,
  cluesTo,
  isProductCode,
  isReadByProduct,
  mayBeExpectation,
  mayBeProduct,
  ownerOf,
  readerOf,
} from "../../gate/facts/readers.ts";
import { belongsToTests, roleOf, testFoldersOf } from "../../gate/facts/roles.ts";
import { versionsOf } from "../../gate/patch/files.ts";
import type { FileVersion } from "../../gate/schema/patch.ts";
import type { Submission } from "../../gate/schema/submission.ts";
import { languageOf } from "../../gate/syntax/parse.ts";
import type { Repository } from "../../sandbox/git/repository.ts";

type Side = "base" | "head";
type Readers = Map<FileVersion, FileVersion["readBy"]>;
const SIDES = ["base", "head"] as const;

const changedAt = ({ changes }: Submission, side: Side): FileVersion[] => changes.flatMap((each) => each[side] ?? []);

async function readUnchanged(repository: Repository, submission: Submission, paths: string[]): Promise<FileVersion[]> {
  const changed = new Set(submission.changes.flatMap(versionsOf).map(({ path }) => path));
  const texts = await repository.readFiles(
    submission.base.tree,
    paths.filter((path) => !changed.has(path)),
  );
  return [...texts].map(([path, text]) => ({ path, kind: "file", blob: "", text }));
}

/** On each side, the files of a kind that may lead to one of the targets. It takes one search, however many they are. */
async function candidatesFor(
  repository: Repository,
  submission: Submission,
  targets: FileVersion[],
  isOfKind: (file: { path: string }) => boolean,
): Promise<(side: Side) => FileVersion[]> {
  const clues = [...new Set(targets.flatMap(({ path }) => cluesTo(path)))];
  const paths = await repository.searchWords(submission.base.tree, clues);
  const hasClue = clueFinder(clues);
  const found = await readUnchanged(
    repository,
    submission,
    paths.filter((path) => isOfKind({ path })),
  );
  const unchanged = found.filter(hasClue);
  return (side) => [...unchanged, ...changedAt(submission, side).filter(isOfKind).filter(hasClue)];
}

function marked(submission: Submission, readers: Readers): Submission {
  const mark = (file: FileVersion | null) =>
    file && readers.get(file) ? { ...file, readBy: readers.get(file) } : file;
  const changes = submission.changes.map((change) => ({ ...change, base: mark(change.base), head: mark(change.head) }));
  return { ...submission, changes };
}

/** Marks the changed files that are named like the tests' own, and that the product imports or reads. */
export async function withProductFiles(repository: Repository, submission: Submission): Promise<Submission> {
  const doubtful = submission.changes.flatMap(versionsOf).filter(mayBeProduct);
  if (doubtful.length === 0) return submission;
  const candidates = await candidatesFor(repository, submission, doubtful, isProductCode);
  const folders = new Set(doubtful.flatMap(({ path }) => testFoldersOf(path)));
  const neighbours = submission.paths.filter(
    (path) => languageOf(path) && testFoldersOf(path).some((name) => folders.has(name)),
  );
  const readers: Readers = new Map();
  for (const side of SIDES) {
    const changed = changedAt(submission, side).filter(mayBeProduct);
    const left = new Set([...neighbours, ...changed.map(({ path }) => path)]);
    // What the product imports is product too, and so is what that imports.
    for (let product = candidates(side); product.length > 0; ) {
      const reached = [...left].filter((path) => isReadByProduct(path, product) && left.delete(path));
      const own = changed.filter(({ path }) => reached.includes(path));
      for (const file of own) readers.set(file, "product");
      const unchanged = await readUnchanged(repository, submission, reached);
      product = [...own, ...unchanged.filter(mayBeProduct)].map((file) => ({ ...file, readBy: "product" }));
    }
  }
  return marked(submission, readers);
}

/** Marks who reads each other changed file of data or text. Only test runs need to know. */
export async function withDataReaders(repository: Repository, submission: Submission): Promise<Submission> {
  const data = submission.changes.flatMap(versionsOf).filter(mayBeExpectation);
  if (data.length === 0) return submission;
  const mayRead = (file: { path: string }) => !!languageOf(file.path) && (isProductCode(file) || belongsToTests(file));
  const candidates = await candidatesFor(repository, submission, data, mayRead);
  const everyPath = [...submission.paths, ...submission.changes.map(({ path }) => path)];
  const tests = everyPath.filter((path) => roleOf({ path }) === "test");
  const readers: Readers = new Map();
  for (const side of SIDES) {
    const files = candidates(side);
    for (const file of changedAt(submission, side).filter(mayBeExpectation))
      readers.set(file, ownerOf(file.path, tests) ? "tests" : readerOf(file.path, files));
  }
  return marked(submission, readers);
}
