import { withoutRandomRuns } from "../../gate/facts/secrets/pieces.ts";
import { redact } from "../../gate/facts/secrets/redact.ts";
import { mapTexts } from "../../gate/redaction.ts";

/** An author's words for an event that comes before the gate has read the patch. They may quote a line of a key in it. */
export const loggable = <Words>(words: Words): Words => mapTexts(words, (text) => withoutRandomRuns(redact(text)));
