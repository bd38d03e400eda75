import { hash } from "node:crypto";
import * as z from "zod";
import { InputError, messageOf, Outage } from "../../gate/schema/errors.ts";
import { createClient } from "./client.ts";
import { Account } from "./people.ts";

const TIMEOUT_MS = 30_000;
export const CALLBACK_PATH = "/sign-in/callback";

export interface SignInSettings {
  clientId: string;
  clientSecret: string;
  publicUrl: string;
  /** GitHub's own pages, and its API. */
  webUrl: string;
  baseUrl: string;
}

/** Ties GitHub's answer to the browser that asked: `state` travels in the open, and `verifier` does not. */
export interface Attempt {
  state: string;
  verifier: string;
}

/** GitHub refuses with the status 200. */
const Exchange = z.union([
  z.object({ access_token: z.string() }),
  z.object({ error: z.string(), error_description: z.string().optional() }),
]);

const clientOf = ({ clientId, publicUrl }: SignInSettings) => ({
  client_id: clientId,
  redirect_uri: publicUrl + CALLBACK_PATH,
});

export function authorizeUrl(settings: SignInSettings, { state, verifier }: Attempt): string {
  const challenge = { code_challenge: hash("sha256", verifier, "base64url"), code_challenge_method: "S256" };
  const query = new URLSearchParams({ ...clientOf(settings), state, ...challenge });
  return `${settings.webUrl}/login/oauth/authorize?${query}`;
}

/** Who signed in. Their token makes this one call and is kept nowhere. */
export async function accountFor(settings: SignInSettings, code: string, { verifier }: Attempt): Promise<Account> {
  const fields = { ...clientOf(settings), client_secret: settings.clientSecret, code, code_verifier: verifier };
  const answer = await exchange(settings.webUrl, fields).catch((error: unknown) => {
    throw new Outage("github", `GitHub could not complete the sign-in: ${messageOf(error)}`);
  });
  if ("error" in answer)
    throw new InputError(`GitHub refused the sign-in: ${answer.error_description ?? answer.error}`);
  return Account.parse((await createClient(settings.baseUrl, answer.access_token).rest.users.getAuthenticated()).data);
}

async function exchange(webUrl: string, fields: Record<string, string>): Promise<z.infer<typeof Exchange>> {
  const response = await fetch(`${webUrl}/login/oauth/access_token`, {
    method: "POST",
    headers: { accept: "application/json" },
    body: new URLSearchParams(fields),
    redirect: "error",
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  if (!response.ok) throw new Error(`it answered ${response.status}`);
  return Exchange.parse(await response.json());
}
