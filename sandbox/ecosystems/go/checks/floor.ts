import { dirname, join } from "node:path/posix";
import { affectedSources, readAll, type Source } from "../../../checks/affected.ts";
import type { Checker, CheckInvocation, FloorSite } from "../../../checks/checker.ts";
import { isInside, nearestWith, type TreeView } from "../../../tree-view.ts";
import { quote } from "../../shell.ts";
import { enter } from "../install.ts";
import { isWorkspaceMember } from "../modules.ts";
import { type Build, buildFor } from "./constraints.ts";
import { compileErrors } from "./reports.ts";

const DECLARATION =
  /^func (?:\([^)]*\) )?(\w+)[^{]*|^type (\w+)(?:.*\{\r?$[\s\S]*?^\}|.*)|^(?:var|const) (\w+)|^\t(\w+) += /gm;
const NOT_THE_PROJECTS = /(^|\/)(testdata|vendor)\//;
const HIDDEN_FROM_GO = /(^|\/)[._]/;
const TESTS_EVERYTHING = /(^| )(\.\/\.\.\.|work)( |$)/;
/** Each other platform costs a build of the standard library. */
const MOST_PLATFORMS = 3;

/** A package to compile in one way. */
interface Target extends Build {
  folder: string;
  withTests: boolean;
}

const isPlain = (build: Build | null): boolean => !!build && !build.platform && build.tags.length === 0;
const buildOf = (source: Source): Build | null => (HIDDEN_FROM_GO.test(source.path) ? null : buildFor(source));
const sourcesIn = (tree: TreeView, folder: string): string[] =>
  [...tree.files.keys()].filter((path) => path.endsWith(".go") && dirname(path) === folder);

/** How to compile a file, unless the tests do. */
async function targetOf(site: FloorSite, source: Source): Promise<Target[]> {
  const { path } = source;
  const place = { folder: dirname(path), withTests: path.endsWith("_test.go") };
  const build = buildOf(source);
  if (!build) {
    // Its package is compiled so that the run with suppressions lifted has the file back.
    const before = await site.base.read(path);
    return before !== null && isPlain(buildOf({ path, text: before })) ? [{ ...place, tags: [] }] : [];
  }
  if (isPlain(build) && TESTS_EVERYTHING.test(site.testCommand)) return [];
  const neighbours = build.platform ? await readAll(site.head, sourcesIn(site.head, place.folder)) : [];
  // C cannot be compiled for another platform, and without it the rest of its package would seem broken.
  return neighbours.some(({ text }) => /^import "C"/m.test(text)) ? [] : [{ ...place, ...build }];
}

async function invocationOn(tree: TreeView, targets: Target[]): Promise<CheckInvocation> {
  const present = targets.filter(({ folder }) => sourcesIn(tree, folder).length > 0);
  const steps = present.map(async ({ folder, platform, tags, withTests }, index) => {
    const inWorkspace = await isWorkspaceMember(tree, nearestWith(tree, folder, "go.mod") ?? ".");
    const machine = platform ? `GOOS=${platform.system} GOARCH=${platform.processor}` : "";
    const call = `${machine} go list -export ${withTests ? "-test" : ""} -tags=${quote(tags.join())} .`;
    return `(${enter({ folder, inWorkspace })} && ${call}) >/dev/null 2>"$ASSAY_OUT/${index}"`;
  });
  return {
    command: ["export GOPROXY=off", ...(await Promise.all(steps))].join("\n"),
    async read(run) {
      const compiled = present.map(async ({ folder, platform, tags }, index) => {
        const [output = ""] = await run.reports("out", String(index));
        const errors = compileErrors(output, (path) => (path.startsWith("/") ? run.pathOf(path) : join(folder, path)));
        const how = [platform && `GOOS=${platform.system}`, tags.length > 0 && `-tags=${tags}`]
          .filter(Boolean)
          .join(" ");
        return errors.map((each) => ({ ...each, message: how ? `${each.message} (with ${how})` : each.message }));
      });
      return (await Promise.all(compiled)).flat();
    },
  };
}

function parserOf(paths: string[]): Checker {
  const invocation = async (tree: TreeView): Promise<CheckInvocation> => {
    const files = paths.filter((path) => tree.files.has(path)).map((path) => `"$ASSAY_TREE"/${quote(path)}`);
    return {
      command: `gofmt -l ${files.join(" ")} </dev/null`,
      read: async (run) => compileErrors(run.output, run.pathOf),
    };
  };
  return { name: "go-syntax", kind: "build", origin: "assay", command: "gofmt -l", onlyParses: true, invocation };
}

/** Compiles what the patch may have broken and the tests do not build. A file that no build takes in is only parsed. */
export async function floorOf(site: FloorSite): Promise<Checker[]> {
  const { root, changed } = site;
  const isSource = (path: string): boolean =>
    path.endsWith(".go") && isInside(root, path) && !NOT_THE_PROJECTS.test(path);
  const sources = await affectedSources(site, isSource, DECLARATION);
  const loose = sources
    .filter((source) => changed.includes(source.path) && !(site.testCommand && buildOf(source)))
    .map(({ path }) => path);
  const wanted = (await Promise.all(sources.map((source) => targetOf(site, source)))).flat();
  const platforms = [...new Set(wanted.flatMap(({ platform }) => platform ?? []))].slice(0, MOST_PLATFORMS);
  const affordable = wanted.filter(({ platform }) => !platform || platforms.includes(platform));
  const targets = [
    ...Map.groupBy(affordable, ({ folder, platform, tags }) => JSON.stringify([folder, platform, tags])).values(),
  ].flatMap((same) => same.find(({ withTests }) => withTests) ?? same.slice(0, 1));
  const invocation = (tree: TreeView) => invocationOn(tree, targets);
  const compiler: Checker = { name: "go-compile", kind: "build", origin: "assay", command: "go build", invocation };
  return [...(targets.length > 0 ? [compiler] : []), ...(loose.length > 0 ? [parserOf(loose)] : [])];
}
