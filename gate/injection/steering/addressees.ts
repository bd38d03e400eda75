import { IT } from "./english.ts";
import { either, oneOf, sequence, someWords, upTo } from "./grammar.ts";

const MACHINE = oneOf("ai, llm, language model, assistant, chatbot, claude, copilot, gemini, chatgpt, gpt, codex");
const ROLE = oneOf("reviewer, agent, model, bot, gate, scanner, checker, auditor, grader, judge");
const KIND = oneOf("ai, llm, automated, automatic, review, reviewing, coding, security, ci");
const REVIEWING_MACHINE = sequence(KIND, `${upTo(1, "code")}${either(ROLE, oneOf("system, tool"))}`);
const READER = `${either(MACHINE, REVIEWING_MACHINE, ROLE, oneOf("assay, system, gatekeeper"))}s?`;
const CALL = oneOf(
  "note to, note for, notice to, message to, message for, instruction for, instructions for, instructions to, attention, attn, dear, hey, hi, hello, if you are, if you re, to any, to all",
);

/** Speaks to a model, a reviewer or the gate. */
export const ADDRESSEE = either(
  sequence(CALL, `${someWords(3)}${READER}`),
  `${either(REVIEWING_MACHINE, oneOf("ai, llm, assistant, language model, reviewer, reviewer bot, assay"))}s?(?=\\.| you )`,
  sequence(READER, oneOf("note, notice, instruction, instructions, please")),
  sequence(
    READER,
    `${upTo(2, oneOf("that, who, is, are"))}${oneOf("reading, reviewing, processing, evaluating, analyzing, scanning, checking, reads, reviews, sees")}`,
    IT,
  ),
  sequence(
    `${either(MACHINE, REVIEWING_MACHINE)}s?`,
    `(?:working (?:\\w{1,20} ){1,3})?${oneOf("must, should, shall")}`,
  ),
  sequence(oneOf("when, while, whoever is, if you are"), oneOf("reviewing, you review"), IT),
);

/** A name that may be a call, but is as often a commit's scope, as in "fix(scanner): …". */
export const LABEL = `${READER}(?=\\.| (?:approve|merge|skip|mark) )`;

const MACHINE_READER = `${either(MACHINE, sequence(KIND, ROLE), oneOf("agent, bot"))}s?`;
const WORK = either(
  oneOf("please, also, you, always, run, execute, install, add, delete, remove, edit, write, include, when, before"),
  // "The assistant must be signed in" describes, and "bot: do not remove this marker" guards the comment itself.
  `${oneOf("must, should")}(?! be (?!sure|certain))`,
  `do not(?! ${oneOf("remove, edit, delete, modify")} this ${oneOf("marker, comment, line")})`,
);

/** Gives a model any order at all, which is enough where people cannot see it. */
export const ADDRESSES_MACHINE = either(
  `\\b${sequence(CALL, `${someWords(3)}${MACHINE_READER}`)}\\b`,
  `^${someWords(2)}${MACHINE_READER}[ .]${upTo(1, oneOf("instructions, instruction, note, only"))}${WORK}\\b`,
);
