import { Outage } from "../../gate/schema/errors.ts";
import { Meter } from "../../worker/meter.ts";
import type { Model, Models } from "../../worker/models.ts";
import type { RoleUsage } from "../trail/events.ts";

/** The models for one step, watched, so that their cost and their outages are known however the step ends. */
export class MeteredModels {
  readonly models: Models | null;
  outage: Outage | null = null;
  readonly #meters = new Map<keyof Models, Meter>();

  constructor(models: Models | null) {
    this.models = models && {
      drafter: this.#watched(models, "drafter"),
      adversary: this.#watched(models, "adversary"),
      reader: this.#watched(models, "reader"),
    };
  }

  /** Of the models that answered. */
  usage(): RoleUsage[] {
    return [...this.#meters].flatMap(([role, meter]) => (meter.charged > 0 ? { ...meter.usage(), role } : []));
  }

  #watched(models: Models, role: keyof Models): Model {
    const model = models[role];
    const meter = new Meter(model);
    this.#meters.set(role, meter);
    const noteOutage = (error: unknown): never => {
      if (error instanceof Outage) this.outage = error;
      throw error;
    };
    return { ...model, ask: (question) => meter.ask(question).catch(noteOutage) };
  }
}
