import * as z from "zod";
import { Target } from "./access.ts";
import { parseCommand } from "./commands.ts";
import { Account, isHuman } from "./people.ts";

const LABEL = "assay";

/** The issue as the webhook showed it. A later edit cannot reach a task that is made from this. */
const Snapshot = z.object({ number: z.int(), title: z.string(), body: z.string(), author: Account, at: z.string() });

const about = { id: z.string(), target: Target, baseBranch: z.string(), sender: Account, issue: Snapshot };

/** The little of a webhook that is stored and worked on. `id` is GitHub's, and is the same in a redelivery. */
export const Delivery = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("issue-opened"), ...about }),
  z.object({ kind: z.literal("issue-labelled"), ...about }),
  z.object({
    kind: z.literal("command"),
    ...about,
    comment: z.int(),
    command: z.object({ verb: z.string(), words: z.string() }),
    onPullRequest: z.boolean(),
  }),
]);
export type Delivery = z.infer<typeof Delivery>;
export type DeliveryOf<Kind extends Delivery["kind"]> = Extract<Delivery, { kind: Kind }>;

/** Deliveries in one lane are handled one at a time, in order. */
export const laneOf = ({ target, issue }: Delivery): string => `${target.repositoryId}#${issue.number}`;

const IssuePayload = z.object({
  installation: z.object({ id: z.int() }).optional(),
  repository: z.object({ id: z.int(), full_name: z.string(), default_branch: z.string() }),
  sender: Account,
  issue: z.object({
    number: z.int(),
    title: z.string(),
    body: z.string().nullable(),
    user: Account.nullable(),
    updated_at: z.string(),
    pull_request: z.object({}).optional(),
  }),
});
const LabelPayload = IssuePayload.extend({ label: z.object({ name: z.string() }).optional() });
const CommentPayload = IssuePayload.extend({ comment: z.object({ id: z.int(), body: z.string() }) });

const DELETED_ACCOUNT: Account = { login: "ghost", type: "Deleted" };

function common(id: string, { installation, repository, sender, issue }: z.infer<typeof IssuePayload>) {
  if (!installation) return null;
  const { number, title, body, user, updated_at } = issue;
  return {
    id,
    target: { installation: installation.id, repositoryId: repository.id, repository: repository.full_name },
    baseBranch: repository.default_branch,
    sender,
    issue: { number, title, body: body ?? "", author: user ?? DELETED_ACCOUNT, at: updated_at },
  };
}

/** One reader for each webhook that Assay acts on; null means nothing to do. An edited comment is not among them. */
export const READERS = {
  "issues.opened": (id, raw) => {
    const shared = common(id, IssuePayload.parse(raw));
    return shared && { kind: "issue-opened", ...shared };
  },
  "issues.labeled": (id, raw) => {
    const payload = LabelPayload.parse(raw);
    if (payload.label?.name.toLowerCase() !== LABEL || !isHuman(payload.sender)) return null;
    const shared = common(id, payload);
    return shared && { kind: "issue-labelled", ...shared };
  },
  "issue_comment.created": (id, raw) => {
    const payload = CommentPayload.parse(raw);
    const command = parseCommand(payload.comment.body);
    if (!command || !isHuman(payload.sender)) return null;
    const shared = common(id, payload);
    const onPullRequest = payload.issue.pull_request !== undefined;
    return shared && { kind: "command", ...shared, comment: payload.comment.id, command, onPullRequest };
  },
} satisfies Record<string, (id: string, payload: unknown) => Delivery | null>;
