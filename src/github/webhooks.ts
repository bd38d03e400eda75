import type { Probot } from "probot";
import type { Queue } from "../queue/queue.ts";
import { type Delivery, laneOf, READERS } from "./deliveries.ts";

/** Probot answers GitHub once its handlers end, so a delivery is stored before it is acknowledged. */
export function storeDeliveries(probot: Probot, queue: Queue<Delivery>): void {
  for (const name of Object.keys(READERS) as (keyof typeof READERS)[]) {
    probot.on(name, async ({ id, payload }) => {
      const delivery = READERS[name](id, payload);
      if (!delivery) return;
      await queue.add({
        key: id,
        lane: laneOf(delivery),
        group: String(delivery.target.installation),
        payload: delivery,
      });
    });
  }
}
