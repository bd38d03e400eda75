import { type Context, Hono } from "hono";
import pLimit from "p-limit";
import * as z from "zod";
import { Stage } from "../../gate/schema/finding.ts";
import type { Trail } from "../trail/trail.ts";
import type { Home, Visit, Visitor } from "./access/visitor.ts";
import { notFound, refusal, show } from "./answers.ts";
import { CounterproofPanel } from "./counterproof.ts";
import { inboxPage } from "./inbox.ts";
import { TaskIndex } from "./index/task-index.ts";
import { overviewPage } from "./overview.ts";

export interface ListSources {
  trail: Trail;
  dataDirectory: string;
  services(): Promise<Parameters<typeof overviewPage>[0]["services"]>;
}

interface View {
  homes: Home[];
  canRead(repository: string): boolean;
}

const QUESTIONS_AT_ONCE = 8;
const PageNumber = z.coerce.number().int().positive().catch(1);
const Without = z
  .union([Stage, z.literal("").transform(() => null)])
  .nullable()
  .default(null);

/** The pages that span repositories. They do not exist for someone who can read none. */
export function listRoutes({ trail, dataDirectory, services }: ListSources): Hono<Visit> {
  const index = new TaskIndex(trail);
  // Read ahead of the first visitor. A failure shows again at the first request.
  index.refresh().catch(() => {});
  const panel = new CounterproofPanel(dataDirectory);
  const withView =
    (answer: (context: Context<Visit>, view: View) => Response | Promise<Response>) =>
    async (context: Context<Visit>) => {
      const { visitor } = context.var;
      await index.refresh();
      const view = await viewOf(visitor, index.repositories());
      return visitor.isOperator || view.homes.length > 0 ? answer(context, view) : notFound(context);
    };

  const inbox = withView((context, { canRead }) => {
    const page = PageNumber.parse(context.req.query("page"));
    return show(context, { ...inboxPage({ index, canRead, page }), nav: "inbox" });
  });
  const overview = withView(async (context, { canRead }) =>
    show(context, { ...overviewPage({ index, canRead, services: await services() }), nav: "overview" }),
  );
  const counterproof = withView(async (context) =>
    show(context, { ...(await panel.page(context.var.visitor.csrf)), nav: "counterproof" }),
  );
  const startCounterproof = withView(async (context, { homes }) => {
    const back = "/counterproof";
    const without = Without.safeParse((await context.req.parseBody()).without);
    if (!without.success) return refusal(context, 400, "That is not a stage of the gate.", back);
    if (!(await writesSomewhere(context.var.visitor, homes)))
      return refusal(context, 403, "A run needs write access to one of the repositories.", back);
    panel.start(without.data);
    return context.redirect(back, 303);
  });

  return new Hono<Visit>()
    .get("/", inbox)
    .get("/overview", overview)
    .get("/counterproof", counterproof)
    .post("/counterproof", startCounterproof);
}

async function viewOf(visitor: Visitor, all: Home[]): Promise<View> {
  const answers = await pLimit(QUESTIONS_AT_ONCE).map(all, (home) => visitor.canRead(home));
  const homes = all.filter((_, position) => answers[position]);
  const names = new Set(homes.map(({ repository }) => repository));
  return { homes, canRead: (repository) => names.has(repository) };
}

async function writesSomewhere(visitor: Visitor, homes: Home[]): Promise<boolean> {
  if (visitor.isOperator) return true;
  for (const home of homes) if (await visitor.canWrite(home)) return true;
  return false;
}
