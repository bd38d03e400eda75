import { randomBytes } from "node:crypto";
import type { Context } from "hono";
import { html } from "hono/html";
import * as z from "zod";
import { InputError } from "../../../gate/schema/errors.ts";
import { answerTask } from "../../github/answer.ts";
import { eventFor } from "../../github/commands.ts";
import { Account } from "../../github/people.ts";
import type { Services } from "../../github/services.ts";
import { accountFor, authorizeUrl, CALLBACK_PATH, type SignInSettings } from "../../github/sign-in.ts";
import { isNewest } from "../../github/task-series.ts";
import { refusal, show } from "../answers.ts";
import { SignedCookie } from "./cookies.ts";
import { isSameToken, requireCsrfToken, sameOrigin } from "./guards.ts";
import { Permissions, targetOf } from "./permissions.ts";
import type { Entrance, Visit, Visitor } from "./visitor.ts";

const Session = z.object({ account: Account, csrf: z.string() });
const SESSION = { name: "assay-session", schema: Session, seconds: 8 * 3600 };
const Attempt = z.object({ state: z.string(), verifier: z.string(), to: z.string() });
const ATTEMPT = { name: "assay-sign-in", schema: Attempt, seconds: 600 };

/** A sign-in leads back only to a plain path of ours. */
const OwnPath = z
  .string()
  .regex(/^\/(\w[\w./-]{0,250})?$/)
  .catch("/");

const randomToken = (): string => randomBytes(32).toString("base64url");

/** Lets in whoever GitHub vouches for, with the permissions that GitHub gives them. */
export function gitHubEntrance(settings: SignInSettings, services: Services): Entrance {
  const sessions = new SignedCookie(settings, SESSION);
  const attempts = new SignedCookie(settings, ATTEMPT);
  const permissions = new Permissions(services.access);

  async function begin(context: Context<Visit>): Promise<Response> {
    const attempt = { state: randomToken(), verifier: randomToken(), to: OwnPath.parse(context.req.query("to")) };
    await attempts.write(context, attempt);
    return context.redirect(authorizeUrl(settings, attempt));
  }

  async function finish(context: Context<Visit>): Promise<Response> {
    const { state, code } = context.req.query();
    const attempt = await attempts.read(context);
    if (!attempt || !isSameToken(state, attempt.state))
      return refusal(context, 403, "That sign-in did not start in this browser, or it took too long.");
    attempts.clear(context);
    if (!code) return refusal(context, 403, "GitHub did not sign you in.", attempt.to);
    try {
      await sessions.write(context, { account: await accountFor(settings, code, attempt), csrf: randomToken() });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return refusal(context, 403, error.message, attempt.to);
    }
    return context.redirect(attempt.to);
  }

  return (app) => {
    app.use(sameOrigin(settings.publicUrl));
    app.get("/sign-in", begin);
    app.get(CALLBACK_PATH, finish);
    app.use(async (context, next) => {
      const session = await sessions.read(context);
      if (!session) return askToSignIn(context);
      context.set("visitor", visitorFor(session, permissions, services));
      return next();
    });
    app.post("/sign-out", requireCsrfToken, (context) => {
      sessions.clear(context);
      return context.redirect("/", 303);
    });
  };
}

function askToSignIn(context: Context<Visit>): Response | Promise<Response> {
  const to = context.req.method === "GET" ? OwnPath.parse(context.req.path) : "/";
  const body = html`<h1>Sign in</h1>
    <p>Assay asks GitHub who you are, and shows the repositories that you can read there.</p>
    <p><a href="/sign-in?${new URLSearchParams({ to }).toString()}">Sign in with GitHub</a></p>`;
  return show(context, { title: "Sign in", body }, 401);
}

function visitorFor({ account, csrf }: z.infer<typeof Session>, permissions: Permissions, services: Services): Visitor {
  return {
    viewer: { login: account.login },
    csrf,
    isOperator: false,
    canRead: async (home) => (await permissions.recent(account, home)) !== "none",
    isOfferedActions: async (home) => (await permissions.recent(account, home)) === "write",
    canWrite: async (home) => (await permissions.now(account, home)) === "write",
    async act(task, command) {
      const target = targetOf(task.opening);
      if (!target) throw new InputError("A local task is answered on its own machine.");
      if (!(await isNewest(services.supervisor, task.id)))
        throw new InputError("A newer task has taken this one's place.");
      await answerTask(services, { target, sender: account }, task, eventFor(command, { by: account.login }));
    },
  };
}
