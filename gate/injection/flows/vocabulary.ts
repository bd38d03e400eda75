import { endingIn } from "../../languages/parts/flows.ts";

// Words that mean the same in the libraries of every language.

/** Methods by which a request or a connection, once made, is given what it sends. */
export const SENDS = endingIn("write\\w*|Write\\w*|end|send\\w*|body|json|form|query|header|bearer_auth|POST|PUT|uri");
export const FILLS_RECEIVER = endingIn(
  "append|push\\w*|add|Add|set|Set|extend|update|insert|put\\w*|write\\w*|Write\\w*",
);
export const LOOKS_UP = /\.(get|pop)$/i;
/** Functions that take the environment in order to read a few settings from it. */
export const READS_SETTINGS = /(config|settings|options|parse|from_?env)\w*$/i;
export const SETTING = /(url|uri|host|port|endpoint|timeout|length)$/i;
export const AUTHENTICATION = /auth|api[-_]?key|bearer|headers?\b|private-token|^\W*key\W*$/i;
