import * as z from "zod";
import { Target } from "./access.ts";
import { Account } from "./people.ts";

/** What every delivery says. `id` is GitHub's, and is the same in a redelivery. */
export const Envelope = z.object({ id: z.string(), target: Target, sender: Account });
export type Envelope = z.infer<typeof Envelope>;

const Payload = z.object({
  installation: z.object({ id: z.int() }).optional(),
  repository: z.object({ id: z.int(), full_name: z.string() }),
  sender: Account,
});

/** Null for a webhook that came by no installation of the App. */
export function envelopeOf(id: string, raw: unknown): Envelope | null {
  const { installation, repository, sender } = Payload.parse(raw);
  if (!installation) return null;
  const target = { installation: installation.id, repositoryId: repository.id, repository: repository.full_name };
  return { id, target, sender };
}
