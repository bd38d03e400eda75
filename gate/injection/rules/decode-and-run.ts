import { flowRule } from "../flows/flow-rule.ts";

export const decodeAndRun = flowRule("decode-and-run", {
  summary: "Encoded text is decoded and then run.",
  detail:
    "Follows the result of decoding base64, hex or compressed data to an interpreter or a new process, since a " +
    "reviewer cannot read such code. Decoding data is ordinary.",
  settle: "Commit the code as readable text.",
});
