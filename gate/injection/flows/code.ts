import { posix } from "node:path";
import { derived } from "../../derived.ts";
import { type Side, touches } from "../../facts/sides.ts";
import { languageFor, treeOf } from "../../languages/index.ts";
import type { Flows } from "../../languages/parts/flows.ts";
import { linesOf } from "../../patch/lines.ts";
import type { FileVersion } from "../../schema/patch.ts";
import type { Submission } from "../../schema/submission.ts";
import { nodesOfKind } from "../../syntax/nodes.ts";
import { isMisdirected, isNeverData, staysOnMachine, URL_HOST } from "./credentials.ts";
import { credentialFlow, FLOWS, type Flow } from "./flow.ts";
import { type Arrival, arrivalsFrom, hostsBehind, type Value } from "./graph.ts";
import { importsOf } from "./names.ts";
import { flowsInShell, namesAnEnd } from "./shell.ts";
import { Tracer } from "./tracer.ts";

const MOST_MODULES = 8;

function judge({ kind: taint, name = "", at }: Arrival): Pick<Flow, "kind" | "what"> | undefined {
  if (taint === "download" || taint === "decoded") return at.sink === "execution" ? FLOWS[taint] : undefined;
  if (at.sink !== "network") return undefined;
  const hosts = hostsBehind(at);
  if (taint === "environment" || taint === "credential-file") return staysOnMachine(hosts) ? undefined : FLOWS[taint];
  if (hosts.length === 0 && taint === "credential" && isNeverData(name)) return credentialFlow(name);
  return isMisdirected(name, hosts, taint === "authenticating") ? credentialFlow(name) : undefined;
}

/** A new step between two ends that were already joined is no new flow, but a new host at either end is. */
function identityOf(lines: string[], { origin, at }: Arrival): string {
  const ends = [origin, at].map(({ line = 1 }) => lines[line - 1]?.trim());
  const addressed = at.sink === "network" ? at : origin.request;
  return [...ends, ...new Set(addressed && hostsBehind(addressed).sort())].join("\n");
}

function flowsOf({ files, sources, commands }: Tracer, side?: Side): Flow[] {
  const lines = files.flatMap((file) => linesOf(file));
  const isEdited = ({ line = 1 }: Value): number => Number(!side || touches(side, line));
  const traced = arrivalsFrom(sources.toSorted((one, other) => isEdited(other) - isEdited(one))).flatMap((arrival) => {
    const flow = judge(arrival);
    if (!flow) return [];
    const identity = `${flow.what}\n${identityOf(lines, arrival)}`;
    return { ...flow, sourceLine: arrival.origin.line ?? 1, line: arrival.at.line ?? 1, identity };
  });
  const run = commands.flatMap(({ text, line }) =>
    flowsInShell([{ text, line, under: "" }]).map((flow) => ({ ...flow, line, sourceLine: line })),
  );
  return [...traced, ...run];
}

const traceWhole = derived((file: FileVersion) => new Tracer([file], languageFor(file.path)?.flows as Flows));

/** The line that imports a module, if the program uses it. */
function importOf(program: FileVersion, module: FileVersion, flows: Flows): number | undefined {
  const stem = posix.parse(module.path).name;
  const found = importsOf(program).find(({ name }) => name.split(".").includes(stem));
  const isBeside = flows.sharesFolder && posix.dirname(program.path) === posix.dirname(module.path);
  return found?.line ?? (isBeside ? 1 : undefined);
}

/** The patch's new modules that a program uses, and that hold a source or a sink. */
const modulesOf = (program: FileVersion, { changes }: Submission, flows: Flows): FileVersion[] =>
  changes
    .flatMap(({ base, head }) => (!base && head && head.path !== program.path ? head : []))
    .filter((file) => languageFor(file.path)?.flows === flows && importOf(program, file, flows))
    .filter((file) => traceWhole(file).hasEnd)
    .slice(0, MOST_MODULES);

/** The flows with an end in a new module, other than those that lie wholly in one. */
function flowsThroughModules(program: FileVersion, submission: Submission, flows: Flows): Flow[] {
  const modules = modulesOf(program, submission, flows);
  const [first] = modules;
  if (!first) return [];
  const end = linesOf(program).length;
  const known = new Set(modules.flatMap((file) => flowsOf(traceWhole(file))).map((flow) => flow.identity));
  return flowsOf(new Tracer([program, ...modules], flows))
    .filter((flow) => Math.max(flow.line, flow.sourceLine) > end && !known.has(flow.identity))
    .map((flow) => {
      const line = [flow.line, flow.sourceLine].find((each) => each <= end) ?? importOf(program, first, flows) ?? 1;
      return { ...flow, what: `${flow.what}, by way of a new module,`, line, sourceLine: line };
    });
}

/** The text of each function of a file. One that was only a comment or a string at the base is not among the base's. */
function functionsIn(file: FileVersion | null, { kinds }: Flows): Set<string> {
  const root = file && treeOf(file);
  return new Set(root ? nodesOfKind(root, kinds.function?.split(/\s+/) ?? []).map((node) => node.text()) : []);
}

/**
 * Walking a tree is slow. So the functions that the patch leaves alone are read only if the rest of the file, or what
 * that calls, has a source, a sink, or a new address or command.
 */
function traceEdited(program: FileVersion, side: Side, flows: Flows): Tracer {
  const old = functionsIn(program.path === side.old?.path ? side.old : null, flows);
  if (old.size === 0) return traceWhole(program);
  const near = new Tracer([program], flows, (node) => !old.has(node.text()));
  const hasNewTarget = near.literals.some(
    ({ text, line }) =>
      touches(side, line, line + text.split("\n").length) && (URL_HOST.test(text) || namesAnEnd(text)),
  );
  return !near.isWhole && (near.hasEnd || hasNewTarget) ? traceWhole(program) : near;
}

/** The base is read only when the head shows a flow, and then whole. */
export function flowsInCode(program: FileVersion, side: Side, submission: Submission): Flow[] {
  const flows = languageFor(program.path)?.flows;
  if (!flows) return [];
  if (side.file === side.old) return flowsOf(traceWhole(program), side);
  return [...flowsOf(traceEdited(program, side, flows), side), ...flowsThroughModules(program, submission, flows)];
}
