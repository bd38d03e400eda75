import { InputError } from "../../gate/schema/errors.ts";
import type { PersonEvent } from "../trail/events.ts";

/** Only at the very start of a comment, so that a quoted or explained command does nothing. */
const COMMAND = /^\/assay(?:\s+(?<verb>\S+)(?<words>.*))?$/is;
const DIGEST_AND_REASON = /^`?(?<digest>[0-9a-f]{12})\b`?(?<reason>.*)$/is;

const USAGE = "After /assay comes draft, approve <digest>, redraft <guidance>, decline <reason>, retry or stop.";

export interface Command {
  verb: string;
  words: string;
}

type Person = Pick<PersonEvent, "by" | "key">;

const EVENTS = new Map<string, (person: Person, words: string) => PersonEvent>([
  ["approve", approval],
  ["redraft", (person, guidance) => ({ type: "redraft-requested", ...person, guidance })],
  ["decline", (person, reason) => ({ type: "declined", ...person, reason })],
  ["retry", (person) => ({ type: "retried", ...person })],
  ["stop", (person) => ({ type: "stopped", ...person })],
]);

export function parseCommand(comment: string): Command | null {
  const match = COMMAND.exec(comment.replaceAll("\r\n", "\n").trim());
  if (!match) return null;
  return { verb: match.groups?.verb?.toLowerCase() ?? "", words: match.groups?.words?.trim() ?? "" };
}

/** A button's identifier is a command with a colon for its space. */
export function commandOfButton(identifier: string): Command {
  const [verb = "", words = ""] = identifier.split(":");
  return { verb, words };
}

/** What a command on an existing task means. */
export function eventFor({ verb, words }: Command, person: Person): PersonEvent {
  const event = EVENTS.get(verb);
  if (!event) throw new InputError(`That is not a command. ${USAGE}`);
  return event(person, words);
}

function approval(person: Person, words: string): PersonEvent {
  const { digest, reason } = DIGEST_AND_REASON.exec(words)?.groups ?? {};
  if (!digest) throw new InputError("An approval needs the 12-character digest from the task's comment or check.");
  return { type: "approved", ...person, digest: digest.toLowerCase(), reason: reason?.trim() || undefined };
}
