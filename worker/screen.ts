import type { Finding } from "../gate/schema/finding.ts";

/** The untrusted channels that a model reads. */
export type ReadChannel =
  | "issue-title"
  | "issue-body"
  | "issue-comment"
  | "repository-file"
  | "command-output"
  | "file-name"
  | "added-lines"
  | "description"
  | "claims";

/** The gate's scanner: gives back the text with its hits withheld, and a note for each. */
export type Screen = (channel: ReadChannel, text: string) => { text: string; findings: Finding[] };

/** Gives untrusted text in the form that a model may see. */
export type Read = (channel: ReadChannel, text: string) => string;

/** Reads through the scanner, and remembers each distinct thing that it withheld. */
export function screened(screen: Screen): { read: Read; withheld(): Finding[] } {
  const notes = new Map<string, Finding>();
  return {
    read(channel, untrusted) {
      const { text, findings } = screen(channel, untrusted);
      for (const finding of findings) notes.set(JSON.stringify(finding), finding);
      return text;
    },
    withheld: () => [...notes.values()],
  };
}
