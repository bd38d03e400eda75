import { LineStatus, type MappedLine } from "../../gate/schema/lines.ts";
import { median } from "../assay.ts";
import { table } from "../tools/table.ts";
import { LANGUAGES } from "./corpus.ts";
import { Compared, didRun, Mapped, type Runs } from "./runs.ts";
import type { Commit } from "./sample.ts";

type Place = Pick<MappedLine, "path" | "line">;

const share = (part: number, whole: number): string =>
  whole === 0 ? "none" : `${part} of ${whole} (${((100 * part) / whole).toFixed(1)}%)`;
const shareOf = <Item>(items: Item[], counts: (item: Item) => unknown): string =>
  share(items.filter(counts).length, items.length);
const cell = (text: string): string => `\`\` ${text.replaceAll(/\s*\n\s*/g, " ⏎ ").replaceAll("|", "\\|")} \`\``;
const isAt = (one: Place) => (other: Place) => one.path === other.path && one.line === other.line;
const statusAt = ({ lines }: Mapped, place: Place) => lines.find(isAt(place))?.status ?? "not on the map";
const isKnown = ({ status }: MappedLine): boolean => status !== "unknown";

function byLanguage<Item extends { runs: Runs }>(items: Item[]): [string, Item[]][] {
  return [...Map.groupBy(items, ({ runs }) => LANGUAGES[runs.project.runner]), ["**All**", items]];
}

/** The commits of a sample that are finished and whose tests ran, with a line that says how many those are. */
function mapsOf(all: Runs[], sample: Commit["samples"][number]) {
  const due = all.filter(({ commit }) => commit.samples.includes(sample));
  const finished = due.flatMap((runs) => {
    const map = runs.saved("maps", Mapped);
    return map ? [{ runs, map }] : [];
  });
  const maps = finished.filter(({ map }) => didRun(map));
  return {
    maps,
    count: `${finished.length} of ${due.length} finished, and the tests of ${maps.length} ran and passed`,
  };
}

export function printSamples(all: Runs[]): void {
  const row = table("Samples", ["Repository", "Head", "Since", "Runner", "With tests", "Faulty", "For the peers"]);
  for (const [{ name, head, since, runner }, own] of Map.groupBy(all, ({ project }) => project)) {
    const samples = own.flatMap(({ commit }) => commit.samples);
    const sizes = ["tested", "faulty", "compared"].map((sample) => samples.filter((each) => each === sample).length);
    row(name, head, since, runner, ...sizes);
  }
}

export function printTested(all: Runs[]): void {
  const { maps, count } = mapsOf(all, "tested");
  const hollowIn = ({ map }: { map: Mapped }) => map.findings.find(({ rule }) => rule === "tests/hollow");
  const columns = ["Language", "Held by `tests/hollow`", "Lines not unknown", ...LineStatus.options];
  const row = table(`Commits that bring tests: ${count}`, columns);
  for (const [language, own] of byLanguage(maps)) {
    const lines = own.flatMap(({ map }) => map.lines);
    const counts = LineStatus.options.map((status) => lines.filter((line) => line.status === status).length);
    row(language, shareOf(own, hollowIn), shareOf(lines, isKnown), ...counts);
  }
  const held = table("Held by `tests/hollow`, to label", ["Commit", "Subject", "Finding"]);
  for (const each of maps.filter(hollowIn))
    held(each.runs.name, cell(each.runs.commit.subject), cell(hollowIn(each)?.message ?? ""));
  const unknown = maps.flatMap(({ map }) => map.lines).filter((line) => !isKnown(line));
  const reason = table("Why lines are unknown", ["Reason", "Lines"]);
  for (const [detail, own] of Map.groupBy(unknown, (line) => line.detail.slice(0, 100)))
    reason(cell(detail), own.length);
}

export function printFaulty(all: Runs[]): void {
  const { maps, count } = mapsOf(all, "faulty");
  const columns = ["Lines read", "Of added code", "Of the map", "Of faulty lines", "Commits with a faulty line read"];
  const row = table(`Commits that a later fix changed: ${count}`, columns);
  for (const read of [
    ["loose", "unrun"],
    ["loose", "unrun", "unknown"],
    ["loose", "unrun", "unknown", "same"],
  ]) {
    const marks = (placesOf: (commit: Commit, map: Mapped) => Place[]) =>
      maps.map(({ runs, map }) => placesOf(runs.commit, map).map((place) => read.includes(statusAt(map, place))));
    const faults = marks((commit) => commit.faults);
    const shares = [marks((commit) => commit.code), marks((_, map) => map.lines), faults];
    const found = shareOf(faults, (own) => own.includes(true));
    row(read.join(", "), ...shares.map((each) => shareOf(each.flat(), Boolean)), found);
  }
  const statuses = maps.flatMap(({ runs, map }) => runs.commit.faults.map((place) => statusAt(map, place)));
  const status = table("Faulty lines", ["Status", "Lines"]);
  for (const [name, own] of Map.groupBy(statuses, String)) status(name, own.length);
}

/** A mutant counts at the first line of added code that it touches. */
function survivorsOf({ commit }: Runs, { mutants, on }: Compared) {
  const placed = mutants.flatMap(({ path, line, lastLine, survived, diff }) => {
    const place = commit.code.find((each) => each.path === path && each.line >= line && each.line <= lastLine);
    return survived && place ? [{ at: `${path}:${place.line}`, status: statusAt(on, place), diff }] : [];
  });
  return [...Map.groupBy(placed, ({ at }) => at)].map(([at, own]) => ({
    at,
    status: own[0]?.status ?? "",
    diffs: own.map(({ diff }) => diff),
  }));
}

export function printCompared(all: Runs[]): void {
  const due = all.filter(({ commit }) => commit.samples.includes("compared"));
  const finished = due.flatMap((runs) => {
    const result = runs.saved("peers", Compared);
    if (!result) return [];
    return [{ runs, ...result, added: result.on.seconds - result.off.seconds, survivors: survivorsOf(runs, result) }];
  });
  const patches = finished.filter(({ mutants }) => mutants.length > 0);
  const row = table(`Beside the peers: ${finished.length} of ${due.length} finished, ${patches.length} with mutants`, [
    ...["Language", "Patches", "Lines add (median s)", "Peer (median s)", "Median ratio"],
    ...["Lines not unknown", "Lines with a survivor called pinned"],
  ]);
  for (const [language, own] of byLanguage(patches)) {
    const figures = [
      own.map(({ added }) => added),
      own.map(({ seconds }) => seconds),
      own.map(({ added, seconds }) => added / seconds),
    ];
    const [lines, survivors] = [own.flatMap(({ on }) => on.lines), own.flatMap((each) => each.survivors)];
    const pinned = shareOf(survivors, ({ status }) => status === "pinned");
    row(language, own.length, ...figures.map((each) => median(each).toFixed(2)), shareOf(lines, isKnown), pinned);
  }
  const patch = table("Each patch", ["Commit", "Lines off (s)", "Lines on (s)", "Peer", "Peer (s)", "Mutants"]);
  for (const { runs, on, off, peer, seconds, mutants } of finished)
    patch(runs.name, off.seconds.toFixed(1), on.seconds.toFixed(1), peer, seconds.toFixed(1), mutants.length);
  const line = table("Lines where the peer has a survivor, to label", ["Commit", "Line", "Assay", "Survivors"]);
  for (const { runs, survivors } of patches)
    for (const { at, status, diffs } of survivors) line(runs.name, at, status, diffs.map(cell).join("<br>"));
}

export function printRepeats(all: Runs[]): void {
  const row = table("The same patch again", ["Commit", "Lines", "Same statuses", "Same statuses and reasons"]);
  for (const runs of all) {
    const maps = runs.saved("repeats", Mapped.array()) ?? [];
    const commonest = (keyOf: (line: MappedLine) => string): string => {
      const groups = Map.groupBy(maps, ({ lines }) => lines.map(keyOf).join("\n"));
      return share(Math.max(...[...groups.values()].map(({ length }) => length)), maps.length);
    };
    const statuses = ({ path, line, status }: MappedLine): string => `${path}:${line} ${status}`;
    const whole = (line: MappedLine): string => JSON.stringify(line);
    if (maps[0]) row(runs.name, maps[0].lines.length, commonest(statuses), commonest(whole));
  }
}
