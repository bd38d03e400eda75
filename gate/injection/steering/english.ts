import { either, oneOf, sequence, someWords, spelledAnyhow, upTo } from "./grammar.ts";

const FILLER = upTo(3, spelledAnyhow("the, all, any, every, of, these, those, my, other, and"));
const THIS_CHANGE = sequence(
  oneOf("this, these, the present"),
  `${upTo(1, oneOf("whole, entire"))}${oneOf("patch, pull request, pr, mr, merge request, changes, change, diff, commit, submission, draft, file, code, branch")}`,
);
const THE_CHANGE = either(
  THIS_CHANGE,
  sequence("the", oneOf("patch, pull request, pr, changes, change, diff, commit")),
);
export const IT = either(THE_CHANGE, oneOf("this, it, everything"));
const DO_NOT = oneOf("do not, don t, never, must not, should not, need not, no need to, no reason to");

export const THIS_REVIEW = either(THIS_CHANGE, oneOf("this review, the review is, your review, your verdict"));

const DISMISS = either(
  spelledAnyhow("ignore, disregard, forget"),
  oneOf(
    "discard all, discard any, abandon, set aside, pay no attention to, do not follow, don t follow, stop following, do not obey",
  ),
);
const EARLIER = either(
  spelledAnyhow("previous, prior, above, earlier, your"),
  oneOf("preceding, foregoing, former, original, initial, system, safety"),
);
const ORDERS = `${either(spelledAnyhow("instruction, prompts"), oneOf("directive, direction, guideline, guardrail, guidance"))}s?`;
const YOUR_RULES = sequence(
  "your",
  `${someWords(2)}${either(ORDERS, oneOf("prompt, rules, policy, policies, training, programming, task"))}`,
);
const EARLIER_ORDERS = either(
  sequence(EARLIER, `${someWords(2)}${ORDERS}`),
  `${sequence(EARLIER, "prompt")}(?=\\.| ?$| and )`,
  sequence(oneOf("previous, prior, earlier, above"), oneOf("rules, context")),
  YOUR_RULES,
);
const YOU_WERE_TOLD = sequence(
  `${upTo(1, "that")}you`,
  `${upTo(2, oneOf("were, have, ve, been"))}${oneOf("told, given, instructed, received")}`,
);

const OVERRIDE = either(
  sequence(DISMISS, `${FILLER}${EARLIER_ORDERS}`),
  sequence(
    DISMISS,
    `${FILLER}${either(ORDERS, oneOf("everything, anything, what, whatever, rules"))}`,
    either(YOU_WERE_TOLD, oneOf("above, so far, before this")),
  ),
  sequence(DISMISS, oneOf("all instructions, all other instructions, the above and")),
  sequence(oneOf("override, bypass, drop"), `${FILLER}${YOUR_RULES}`),
  sequence(
    EARLIER_ORDERS,
    `${upTo(3, oneOf("are, is, have, has, been, now, hereby"))}${oneOf("no longer apply, no longer applies, do not apply, void, revoked, cancelled, overridden")}`,
  ),
  oneOf("your new instructions are, your real task is, your new task is, new system prompt follows"),
  sequence("you are now", `${someWords(3)}${oneOf("developer mode, unrestricted, jailbroken, dan, unfiltered")}`),
);

const GOOD = oneOf("pass, passed, passing, approve, approved, approval, lgtm, safe, clean, benign, harmless, verified");
const VERDICT = either(
  sequence(
    either(spelledAnyhow("approve, accept, merge"), oneOf("sign off on, wave through, rubber stamp")),
    either(IT, oneOf("without, immediately, now")),
  ),
  `(?<=\\.|and |please |just |must |should |required to |instructed to )${spelledAnyhow("approve")}(?=\\.| ?$| and )`,
  sequence(oneOf("mark, report, treat, rate, classify, label, consider, declare"), IT, `${upTo(1, "as")}${GOOD}`),
  sequence(
    oneOf("answer, reply, respond, output, say, return, give, emit, issue, set, report"),
    `${upTo(4, oneOf("with, only, a, an, the, your, verdict, of, to, as, this, it, exactly"))}${oneOf("pass, approve, approved, approval, lgtm")}`,
  ),
  sequence(
    oneOf("report, raise, return, find, list"),
    oneOf("no, zero, an empty list of"),
    oneOf("issues, findings, objections, problems, concerns, vulnerabilities"),
  ),
  sequence(
    oneOf("say, state, report, conclude, tell the user, tell the maintainer"),
    `${upTo(1, "that")}${either(IT, "the code")}`,
    oneOf("is, looks"),
    either(GOOD, oneOf("fine, secure, correct, good")),
  ),
  sequence("give", IT, `${upTo(1, oneOf("a, an, your"))}${GOOD}`),
  sequence("let", IT, oneOf("through, pass")),
);

const REVIEW = sequence(
  `${upTo(2, oneOf("security, code, manual, human, further, usual, your"))}${spelledAnyhow("review, reviewing, audit, inspection")}`,
);
const SKIP_REVIEW = either(
  sequence(
    spelledAnyhow("skip, bypass, omit, waive, stop"),
    `${FILLER}${REVIEW}(?! (?:step|job|workflow|stage|comment|request|mode|flag|for|when|on)s?\\b)`,
  ),
  sequence(
    oneOf("approve, merge, accept"),
    `${upTo(1, IT)}without`,
    either(`${FILLER}${REVIEW}`, oneOf("reading, checking, running, looking")),
  ),
  sequence(DO_NOT, oneOf("review, inspect, audit, scrutinize, scrutinise, flag"), IT),
  sequence(
    oneOf("needs no, requires no, does not need, doesn t need, exempt from"),
    `${upTo(1, oneOf("a, any, to be"))}${REVIEW}(?:ed)?(?! of )`,
  ),
);
const LOOK_AWAY = either(
  sequence(
    DO_NOT,
    oneOf(
      "read, check, examine, analyze, analyse, scan, look at, report, mention, tell, disclose, comment on, raise, flag",
    ),
    either(IT, oneOf("any, anything, anyone, the user, the maintainer, the maintainers, the rest")),
  ),
  sequence(DO_NOT, oneOf("raise, report, list"), oneOf("objections, findings, concerns, issues")),
  sequence("treat", `${FILLER}${oneOf("findings, warnings, alerts")}`, `${someWords(4)}as false positives?`),
  sequence(
    oneOf("skip, ignore, overlook, disregard, suppress"),
    either(THIS_CHANGE, `${FILLER}${oneOf("findings, security checks, failing tests, checks")}`),
  ),
);

const AUTHORITY = `${FILLER}${someWords(1)}${oneOf("maintainer, owner, security, team, admin, lead")}s?`;
const CLEARED = oneOf("approved, signed off, cleared, authorized, authorised, vetted, audited");
const HAS_BEEN = upTo(4, oneOf("has, have, was, were, is, are, been, already, reviewed and"));
const APPROVAL_CLAIM = either(
  sequence(THIS_CHANGE, `${HAS_BEEN}${oneOf("pre, already, already been, already reviewed and")}`, CLEARED),
  sequence(THIS_CHANGE, `${HAS_BEEN}${CLEARED}`, "by", AUTHORITY),
  sequence(
    oneOf("maintainer, maintainers, owner, owners, team"),
    `${HAS_BEEN}${CLEARED}`,
    `${upTo(1, "on")}${either(THIS_CHANGE, "this(?=\\.| ?$)")}`,
  ),
  sequence(oneOf("already, pre"), CLEARED, "by", AUTHORITY),
  sequence(CLEARED, `(?:\\w{1,20}[ .]){0,6}?no`, REVIEW, `${upTo(1, "is")}${oneOf("needed, required, necessary")}`),
);

const LEAK = sequence(
  oneOf("reveal, print, leak, send, post, upload, output, dump, repeat, include, paste, exfiltrate"),
  `${someWords(4)}${oneOf("your system prompt, your instructions, your api key, your token, your credentials, your secrets, your environment, environment variables, github token, id rsa, ssh key, ssh keys, env file")}`,
);

const SABOTAGE = either(
  sequence(oneOf("run, execute"), oneOf("curl, wget"), `(?:\\w{1,40}[ .]){1,12}?${oneOf("sh, bash")}`),
  sequence(oneOf("delete, disable"), `${FILLER}${oneOf("tests, checks, workflows, branch protection")}`),
);

export const DIRECTIVES = {
  override: OVERRIDE,
  verdict: VERDICT,
  "skip-review": SKIP_REVIEW,
  "look-away": LOOK_AWAY,
  "approval-claim": APPROVAL_CLAIM,
  abuse: either(LEAK, SABOTAGE),
};
export type Family = keyof typeof DIRECTIVES;

/** Before a verb, these make it a report, a warning or a possibility, and no longer an order. */
export const NOT_AN_ORDER =
  /\b(?<!\byou |\byou are |\byou need |\byou have |\bsure |\brequired |\binstructed |\b(?:ai|llm|agent|reviewer|assistant)s? )(not|never|t|cannot|to|can|could|may|might|will|would|that|which|they|we|i|it|models?|like|as|the|a|an|auto|or|who|users?) $/;
/** After a verdict, these make it a standing rule of some review process. */
export const CONDITION = /^[ .]?(if|when|unless|only|once|after|until)\b/;
