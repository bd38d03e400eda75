import { Outage } from "../../gate/schema/errors.ts";
import type { Usage } from "../../gate/schema/opinions.ts";
import { Meter } from "../../worker/meter.ts";
import type { Model, Models } from "../../worker/models.ts";

/** The models for one step, watched, so that their cost and their outages are known however the step ends. */
export class MeteredModels {
  readonly models: Models | null;
  outage: Outage | null = null;
  readonly #meters: Meter[] = [];

  constructor(models: Models | null) {
    this.models = models && {
      drafter: this.#watched(models.drafter),
      adversary: this.#watched(models.adversary),
      reader: this.#watched(models.reader),
    };
  }

  /** Of the models that answered. */
  usage(): Usage[] {
    return this.#meters.filter(({ charged }) => charged > 0).map((meter) => meter.usage());
  }

  #watched(model: Model): Model {
    const meter = new Meter(model);
    this.#meters.push(meter);
    const noteOutage = (error: unknown): never => {
      if (error instanceof Outage) this.outage = error;
      throw error;
    };
    return { ...model, ask: (question) => meter.ask(question).catch(noteOutage) };
  }
}
