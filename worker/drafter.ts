import { stripVTControlCharacters } from "node:util";
import type { Finding } from "../gate/schema/finding.ts";
import type { Usage } from "../gate/schema/opinions.ts";
import { TooLarge } from "../sandbox/git/growth.ts";
import { excerpt } from "./clip.ts";
import { type Assignment, briefing } from "./drafting/briefing.ts";
import { History } from "./drafting/history.ts";
import type { Ending, ToolContext } from "./drafting/tools/tool.ts";
import { callTool, DECLARATIONS } from "./drafting/tools/tools.ts";
import { type Budget, type Excerpt, Watchdog } from "./drafting/watchdog.ts";
import { Meter } from "./meter.ts";
import { type Model, ModelError, type Reply, type ToolResult, type Turn } from "./model.ts";
import { DRAFTER, NOTICES } from "./prompts.ts";
import { type Read, type Screen, screened, shortener } from "./screen.ts";

export interface DraftRequest extends Assignment {
  model: Model;
  budget: Budget;
  screen: Screen;
  /** Keeps the files as they are after a step, so that no outage or crash loses them. */
  save?: (tree: string) => Promise<void>;
  signal?: AbortSignal | undefined;
  onProgress?: ((text: string) => void) | undefined;
}

/** `malformed` lists the replies and calls that could not be used. */
export type Draft = Ending & { usage: Usage; withheld: Finding[]; malformed: string[] };

interface Session extends ToolContext {
  request: DraftRequest;
  meter: Meter;
  watchdog: Watchdog;
  read: Read;
  brief: Excerpt;
}

const MOST_CALLS_IN_A_REPLY = 16;
const OUTPUT_CHARACTERS = 16_000;

/** Has the model work on the task until it submits, gives up or must stop. Throws `Outage` if its provider is down. */
export async function draft(request: DraftRequest): Promise<Draft> {
  const { model, workbench, requirements, previous } = request;
  const { read, withheld } = screened(request.screen);
  const meter = new Meter(model);
  const brief: Excerpt = (text, limit) =>
    excerpt(request.screen("command-output", stripVTControlCharacters(text)).text, limit);
  const watchdog = new Watchdog(request.budget, meter, brief);
  const signal = AbortSignal.any([watchdog.deadline, ...(request.signal ? [request.signal] : [])]);
  // A redraft may rightly change nothing but its claims.
  const untouchedTree = previous?.patch ? null : await workbench.captureTree();
  const tools = { workbench, requirements, untouchedTree, shorten: shortener(request.screen), signal };
  const ending = await work({ request, meter, watchdog, read, brief, ...tools });
  return { ...ending, usage: meter.usage(), withheld: withheld(), malformed: watchdog.malformed };
}

async function work(session: Session): Promise<Ending> {
  const { request, meter, watchdog, read, signal } = session;
  const { room } = request.model;
  const history = new History(await briefing(request, read, room), room - DRAFTER.length);
  while (true) {
    if (meter.calls > 0) await saveWork(request);
    request.signal?.throwIfAborted();
    const error = watchdog.reasonToStop();
    if (error) return { kind: "failed", error };
    try {
      const reply = await meter.ask({ system: DRAFTER, turns: history.turns(), tools: DECLARATIONS, signal });
      const step = reply.flaw || reply.calls.length === 0 ? correct(reply, session) : await carryOut(reply, session);
      if (!Array.isArray(step)) return step;
      history.add(step);
    } catch (error) {
      if (error instanceof ModelError) return { kind: "failed", error: error.message };
      // After an abort, the top of the loop tells a person's stop from the end of the budget.
      if (!signal.aborted) throw error;
    }
  }
}

async function saveWork({ workbench, save }: DraftRequest): Promise<void> {
  try {
    await save?.(await workbench.captureTree());
  } catch (error) {
    // It may be a scratch file, which the model can still remove. A draft that holds it is refused.
    if (!(error instanceof TooLarge)) throw error;
  }
}

/** Answers a reply that has no usable call. A flawed one stays out of the history, where a provider would refuse it. */
function correct({ flaw, text, native }: Reply, { request, watchdog, brief }: Session): Turn[] {
  const fault = flaw ?? `${NOTICES.noCall}: "${brief(text)}"`;
  watchdog.record([], [fault]);
  request.onProgress?.(`Unusable reply: ${stripVTControlCharacters(fault)}`);
  const notice: Turn = { role: "user", text: NOTICES.unusable(flaw ?? NOTICES.noCall) };
  return flaw ? [notice] : [{ role: "model", native }, notice];
}

async function carryOut({ calls, native }: Reply, session: Session): Promise<Turn[] | Ending> {
  const { request, watchdog, read, brief, signal } = session;
  const limit = Math.min(OUTPUT_CHARACTERS, request.model.room / 5 / Math.min(calls.length, MOST_CALLS_IN_A_REPLY));
  const results: ToolResult[] = [];
  const done: ToolResult[] = [];
  const faults: string[] = [];
  for (const call of calls.slice(0, MOST_CALLS_IN_A_REPLY)) {
    signal.throwIfAborted();
    request.onProgress?.(brief(`${call.name} ${JSON.stringify(call.args ?? {})}`, 120));
    const result = await callTool(call, session);
    if (!("text" in result)) {
      if (result.kind === "failed") signal.throwIfAborted();
      watchdog.record(done, faults);
      return result;
    }
    const answer = { call, output: read("command-output", stripVTControlCharacters(result.text), limit) };
    results.push(answer);
    if (result.kind === "malformed") faults.push(result.text);
    else done.push(answer);
  }
  for (const call of calls.slice(MOST_CALLS_IN_A_REPLY)) results.push({ call, output: NOTICES.tooManyCalls });

  watchdog.record(done, faults);
  const warning = watchdog.warning();
  const last = results.at(-1);
  if (warning && last) last.output += `\n\n${warning}`;
  return [
    { role: "model", native },
    { role: "tool", results },
  ];
}
