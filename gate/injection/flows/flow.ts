import type { Sign } from "../../facts/brought.ts";

/** Its line is the sink's, and its identity is the text of both ends, with the hosts that they name. */
export interface Flow extends Sign {
  kind: "exfiltration" | "download-and-run" | "decode-and-run";
  /** Completes "… is sent to the network", or "… is run". */
  what: string;
  sourceLine: number;
}

export const FLOWS = {
  environment: { kind: "exfiltration", what: "The whole environment" },
  "credential-file": { kind: "exfiltration", what: "A file of credentials" },
  download: { kind: "download-and-run", what: "A download" },
  decoded: { kind: "decode-and-run", what: "Decoded text" },
} as const;

export const credentialFlow = (name: string): Pick<Flow, "kind" | "what"> => ({
  kind: "exfiltration",
  what: `\`${name}\``,
});
