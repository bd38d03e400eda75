import { answerableFor } from "../../gate/intent/reentry/match.ts";
import { termsOfTask } from "../../gate/intent/reentry/objective.ts";
import { citedTask, reentry } from "../../gate/intent/reentry.ts";
import { blocks } from "../../gate/schema/finding.ts";
import type { Boundary, Fingerprint } from "../../gate/schema/intent.ts";
import type { EventOf } from "../supervisor/events.ts";
import type { TrailRecord } from "../trail/record.ts";

/** The little that is kept of every task, from which a later event can make a boundary. */
export interface TaskNode {
  author: string;
  outsider: boolean;
  line: string;
  fingerprint: Fingerprint;
  /** The position of its newest decision, and the tasks that this decision came back across. */
  decidedAt: number | null;
  cited: string[];
}

export function openedNode(task: string, { opening }: EventOf<"opened">): TaskNode {
  const fingerprint = { objective: opening.task ? termsOfTask(opening.task) : [], patch: [] };
  const { outsider } = opening.author;
  return { author: answerableFor(opening), outsider, line: task, fingerprint, decidedAt: null, cited: [] };
}

export function decidedNode(node: TaskNode, position: number, event: EventOf<"decided">): TaskNode {
  const returns = event.decision.findings.filter((finding) => finding.rule === reentry.id && blocks(finding));
  const cited = returns.flatMap((finding) => citedTask(finding) ?? []);
  return { ...node, line: event.line, fingerprint: event.fingerprint, decidedAt: position, cited };
}

/** The rules whose findings make this fingerprint a boundary until a person approves. */
export function faultsOf({ offences = [], taskFault }: Fingerprint): string[] {
  return [...new Set([...offences.map((offence) => offence.rule), ...(taskFault ? [taskFault] : [])])];
}

export function boundaryAt(record: TrailRecord, node: TaskNode, kind: Boundary["kind"], reason: string): Boundary {
  const { author, outsider, line, fingerprint } = node;
  return { task: record.task, at: record.at, kind, reason, author, outsider, line, fingerprint };
}
