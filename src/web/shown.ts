import { redact } from "../../gate/injection/redact.ts";
import { visible } from "../report/quoting.ts";

/** Untrusted text with no secret and no hidden character. Redacted first, since cutting or marking could split one. */
export const shown = (text: string): string => visible(redact(text));
