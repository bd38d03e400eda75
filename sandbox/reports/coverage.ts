import { join } from "node:path/posix";
import { lcovParser } from "@friedemannsommer/lcov-parser/sync";
import * as z from "zod";
import { element, parseXml } from "./xml.ts";

/** By path from the repository's root, whether each line that a report lists was run. */
export type LinesRun = Map<string, Map<number, boolean>>;

interface Section {
  /** The paths that it may mean, as the report prints them. */
  names: string[];
  lines: { line: number; hit: number }[];
}

const Line = z.object({ "@number": z.coerce.number().int(), "@hits": z.coerce.number() });
const Class = z.object({ "@filename": z.string(), lines: element(z.object({ line: element(Line) })) });
const Package = z.object({ classes: element(z.object({ class: element(Class) })) });
const Cobertura = z.object({
  coverage: element(
    z.object({
      sources: element(z.object({ source: element(z.object({ "#text": z.string().default("") })) })),
      packages: element(z.object({ package: element(Package) })),
    }),
  ),
});

function coberturaSections(report: string): Section[] {
  return Cobertura.parse(parseXml(report, "Cobertura")).coverage.flatMap(({ sources, packages }) => {
    const folders = sources.flatMap(({ source }) => source.flatMap((each) => each["#text"] || []));
    const classes = packages.flatMap((each) => each.package).flatMap((each) => each.classes);
    return classes
      .flatMap((each) => each.class)
      .map(({ "@filename": name, lines }) => ({
        names: [...folders.map((folder) => (name.startsWith("/") ? name : join(folder, name))), name],
        lines: lines.flatMap(({ line }) => line.map((each) => ({ line: each["@number"], hit: each["@hits"] }))),
      }));
  });
}

const lcovSections = (report: string): Section[] =>
  lcovParser({ from: `${report.replaceAll("\r\n", "\n")}\n` }).map(({ path, lines }) => ({
    names: [path],
    lines: lines.details,
  }));

/**
 * Reads lcov and Cobertura reports. A line has run if any of them says so. `fileOf` gives the repository's file that
 * a printed path means, if there is one.
 */
export function parseCoverage(reports: string[], fileOf: (printed: string) => string | undefined): LinesRun {
  const files: LinesRun = new Map();
  for (const report of reports.map((text) => text.trim())) {
    const sections = report.startsWith("<") ? coberturaSections(report) : lcovSections(report);
    for (const { names, lines } of sections) {
      const [path, ...others] = new Set(names.flatMap((name) => fileOf(name) ?? []));
      // A name that fits files in two source folders says nothing of either.
      if (path === undefined || others.length > 0) continue;
      const known = files.get(path) ?? new Map<number, boolean>();
      files.set(path, known);
      for (const { line, hit } of lines) known.set(line, known.get(line) || hit !== 0);
    }
  }
  if (files.size === 0) throw new Error("It is neither lcov nor Cobertura, or names no file of the repository.");
  return files;
}
