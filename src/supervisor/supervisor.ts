import { InputError, messageOf, Outage } from "../../gate/schema/errors.ts";
import { assessStep } from "./assess-step.ts";
import { draftStep } from "./draft-step.ts";
import { type MachineEvent, Opening, type TaskEvent } from "./events.ts";
import { OpenTasks } from "./open-tasks.ts";
import { publishStep } from "./publish-step.ts";
import { type Act, whyNot } from "./refusal.ts";
import { applyRecord, foldTask, type TaskState } from "./state.ts";
import { interrupted, type Parts, type Step } from "./step.ts";
import { isWorking, type Route } from "./transitions.ts";

const STEPS: Record<Route["resume"], Step> = { drafting: draftStep, assessing: assessStep, publishing: publishStep };
/** How soon a long step notices that a person, perhaps on another machine, has stopped its task. */
const WATCH_MS = 2000;

const PAUSED = interrupted("The policy says `paused: true`.", "Remove that setting, then retry.");

/** The last event that moved the task. */
const lastMove = ({ records }: TaskState): string | undefined =>
  records.findLast(({ event }) => event.type !== "reported" && event.type !== "outage")?.hash;

/** Does all routing. Its only memory is the trail, so any process can take up any task at any point. */
export class Supervisor {
  readonly #parts: Parts;
  readonly #openTasks: OpenTasks;

  constructor(parts: Parts) {
    this.#parts = parts;
    this.#openTasks = new OpenTasks(parts.trail);
  }

  /** False where the task exists already. */
  async open(id: string, opening: Opening): Promise<boolean> {
    const { trail } = this.#parts;
    const exact = await trail.putBlob(JSON.stringify(opening));
    return (
      (await trail.append({ task: id, repository: opening.repository }, { type: "opened", opening, exact })) !== null
    );
  }

  async state(id: string): Promise<TaskState | null> {
    const records = await this.#parts.trail.read(id);
    return records.length > 0 ? foldTask(records) : null;
  }

  unfinished(): Promise<string[]> {
    return this.#openTasks.list();
  }

  /** Works until the task is held or ended, and reports it. After an `Outage` or an abort, call it again. */
  async advance(id: string, signal?: AbortSignal): Promise<TaskState> {
    let state = await this.#existing(id);
    try {
      if (isWorking(state.status) && state.status !== "publishing") await this.#showProgress(state);
      while (!state.reported || isWorking(state.status)) {
        signal?.throwIfAborted();
        const event = isWorking(state.status)
          ? await this.#work(STEPS[state.status], state, signal)
          : await this.#report(state);
        state = event ? await this.#logResult(state, event) : await this.#existing(id);
      }
      return state;
    } catch (error) {
      if (error instanceof Outage) await this.#logOutage(state, error);
      throw error;
    }
  }

  /** Logs a person's word. The door has checked who they are; `advance` carries it out. */
  async act(id: string, act: Act): Promise<TaskState> {
    for (;;) {
      const state = await this.#existing(id);
      const key = "key" in act ? act.key : undefined;
      if (key && state.records.some(({ event }) => "key" in event && event.key === key)) return state;
      const reason = whyNot(state, act);
      if (reason) throw new InputError(reason);
      const next = await this.#log(state, act);
      if (next) return next;
    }
  }

  async #existing(id: string): Promise<TaskState> {
    const state = await this.state(id);
    if (!state) throw new InputError(`there is no task "${id}" in the trail`);
    return state;
  }

  /** Runs one step. Null where the task moved on meanwhile, which ends the step. */
  async #work(step: Step, state: TaskState, outer?: AbortSignal): Promise<MachineEvent | null> {
    const overtaken = new AbortController();
    const signal = AbortSignal.any([overtaken.signal, ...(outer ? [outer] : [])]);
    const watch = setInterval(async () => {
      const now = await this.state(state.id).catch(() => null);
      if (now && lastMove(now) !== lastMove(state)) overtaken.abort();
    }, WATCH_MS);
    const event = await this.#run(step, state, signal)
      .catch((error: unknown) => {
        if (error instanceof Outage && !signal.aborted) throw error;
        return interrupted(`Assay stopped while ${state.status}: ${messageOf(error)}`, "Mend the cause, then retry.");
      })
      .finally(() => clearInterval(watch));
    return signal.aborted && event.type !== "published" ? null : event;
  }

  async #run(step: Step, state: TaskState, signal: AbortSignal): Promise<MachineEvent> {
    const { door, trail } = this.#parts;
    const opening = await trail.getJson(state.exactOpening, Opening);
    const repository = await door.repository(state);
    const policy = await door.policy(state, repository);
    if (policy.paused && opening.place.kind !== "local") return PAUSED;
    return step(this.#parts, { state, opening, repository, policy, signal });
  }

  async #report(state: TaskState): Promise<MachineEvent> {
    await this.#parts.door.report(state);
    return { type: "reported" };
  }

  /** A courtesy, so its failure stops nothing: the report at the end is the one that must arrive. */
  async #showProgress(state: TaskState): Promise<void> {
    await this.#parts.door.report(state).catch(() => {});
  }

  /** A result is dropped where someone else moved the task first. */
  async #logResult(started: TaskState, event: MachineEvent): Promise<TaskState> {
    let state = started;
    while (lastMove(state) === lastMove(started) && !(event.type === "reported" && state.reported)) {
      const next = await this.#log(state, event);
      if (next) return next;
      state = await this.#existing(state.id);
    }
    return state;
  }

  async #logOutage(state: TaskState, { service, message }: Outage): Promise<void> {
    if (service === "trail" || !isWorking(state.status) || state.outage?.service === service) return;
    const logged = await this.#log(state, { type: "outage", service, error: message });
    if (logged && service !== "github") await this.#showProgress(logged);
  }

  /** Null where another writer took the next position. */
  async #log(state: TaskState, event: TaskEvent): Promise<TaskState | null> {
    const tip = {
      task: state.id,
      repository: state.opening.repository,
      position: state.records.length,
      hash: state.head,
    };
    const record = await this.#parts.trail.append(tip, event);
    return record && applyRecord(state, record);
  }
}
