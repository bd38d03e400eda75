import { flowRule } from "../flows/flow-rule.ts";

export const exfiltration = flowRule("exfiltration", {
  summary: "The environment or a credential flows to the network.",
  detail:
    "Follows the whole environment, files of credentials and named credentials through the variables and helper " +
    "functions of a file and of the new modules that it uses, in JavaScript, TypeScript, Python, Go, Rust, Java and shell. A named key that goes to " +
    "its own service, or in a header to a configured address, is ordinary, and so is the environment of a child process.",
  settle: "A reviewer confirms what is sent, and to whom.",
});
