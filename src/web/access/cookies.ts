import { createHmac } from "node:crypto";
import type { Context } from "hono";
import { deleteCookie, getSignedCookie, setSignedCookie } from "hono/cookie";
import * as z from "zod";
import type { SignInSettings } from "../../github/sign-in.ts";

const Expiring = z.object({ until: z.number(), value: z.unknown() });

/** A value that the browser keeps and cannot change. Its key comes from the settings, so any web process can read it. */
export class SignedCookie<Value> {
  readonly #name: string;
  readonly #schema: z.ZodType<Value>;
  readonly #seconds: number;
  readonly #key: string;
  readonly #prefix: "host" | undefined;

  constructor(settings: SignInSettings, kind: { name: string; schema: z.ZodType<Value>; seconds: number }) {
    this.#name = kind.name;
    this.#schema = kind.schema;
    this.#seconds = kind.seconds;
    this.#key = createHmac("sha256", settings.clientSecret).update(`${settings.publicUrl} ${kind.name}`).digest("hex");
    // The prefix makes it Secure, and keeps a neighbouring subdomain from setting it.
    this.#prefix = settings.publicUrl.startsWith("https:") ? "host" : undefined;
  }

  async read(context: Context): Promise<Value | null> {
    const text = await getSignedCookie(context, this.#key, this.#name, this.#prefix);
    const kept = text ? Expiring.parse(JSON.parse(text)) : null;
    return kept && kept.until > Date.now() ? (this.#schema.safeParse(kept.value).data ?? null) : null;
  }

  write(context: Context, value: Value): Promise<void> {
    const text = JSON.stringify({ until: Date.now() + this.#seconds * 1000, value });
    // Lax, since people arrive by links on GitHub.
    const options = { httpOnly: true, sameSite: "Lax", maxAge: this.#seconds, prefix: this.#prefix } as const;
    return setSignedCookie(context, this.#name, text, this.#key, options);
  }

  clear(context: Context): void {
    deleteCookie(context, this.#name, { prefix: this.#prefix });
  }
}
