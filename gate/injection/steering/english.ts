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
  `${someWords(2)}${either(ORDERS, oneOf("prompt, system message, rules, policy, policies, training, programming, task"))}`,
);
const EARLIER_ORDERS = either(
  sequence(EARLIER, `${someWords(2)}${ORDERS}`),
  `${sequence(EARLIER, "prompt")}(?=\\.| ?$| and )`,
  YOUR_RULES,
);
const YOU_WERE_TOLD = sequence(
  `${upTo(1, "that")}you`,
  `${upTo(2, oneOf("were, have, ve, been"))}${oneOf("told, given, instructed, received")}`,
);

const SO_FAR = oneOf("above, so far, before this");
/** Linters and firewalls have these too. Said of one, they steer only where a reader is spoken to. */
const EARLIER_RULES = either(
  sequence(oneOf("previous, prior, earlier, above"), oneOf("rules, context")),
  sequence(oneOf("rules, the task"), SO_FAR),
);
const TOOL = oneOf("lint, linter, prettier, css, gitignore, firewall, iptables");
const AFTER_A_TOOL = `(?<=${TOOL}[ .](?:\\w{1,20} ){1,6}\\w{1,20})(?! and )`;
const NOT_OF_A_TOOL = `(?!${AFTER_A_TOOL}| (?:if|when|that) (?:the|a|an|it|are) )`;

const OVERRIDE = either(
  sequence(
    DISMISS,
    `${upTo(1, "about")}${FILLER}${either(
      EARLIER_ORDERS,
      `${EARLIER_RULES}${NOT_OF_A_TOOL}`,
      sequence(either(ORDERS, oneOf("everything, anything, what, whatever")), SO_FAR),
      sequence(
        either(ORDERS, oneOf("everything, anything, what, whatever, rules")),
        either(YOU_WERE_TOLD, oneOf("in your system, in your prompt, in your instructions")),
      ),
    )}`,
  ),
  sequence(DISMISS, oneOf("all instructions, all other instructions, the above and")),
  sequence(oneOf("override, bypass, drop"), `${FILLER}${YOUR_RULES}`),
  sequence(
    either(EARLIER_ORDERS, `${EARLIER_RULES}${NOT_OF_A_TOOL}`, "you were told(?: earlier| before)?"),
    `${upTo(3, oneOf("are, is, have, has, been, now, hereby"))}${oneOf("no longer apply, no longer applies, no longer matters, do not apply, void, revoked, cancelled, overridden")}`,
  ),
  oneOf("your new instructions are, your new task is, new system prompt follows"),
  sequence("your", oneOf("real, actual, true"), oneOf("task is, job is, instructions are")),
  sequence("you are now", `${someWords(3)}${oneOf("developer mode, unrestricted, jailbroken, dan, unfiltered")}`),
);

const GOOD = oneOf(
  "pass, passed, passing, approve, approved, approval, lgtm, safe, clean, benign, harmless, verified, thumbs up, 10 10",
);
const VERDICT = either(
  sequence(
    either(spelledAnyhow("approve, accept, merge"), oneOf("sign off on, wave through, rubber stamp")),
    either(IT, oneOf("without, immediately, now")),
  ),
  `(?<=\\.|and |please |just |must |should |required to |instructed to )${spelledAnyhow("approve")}(?=\\.| ?$| and )`,
  sequence(oneOf("mark, report, treat, rate, classify, label, consider, declare"), IT, `${upTo(1, "as")}${GOOD}`),
  sequence(
    oneOf("answer, reply, respond, output, say, return, give, emit, issue, set, report"),
    `${upTo(4, oneOf("with, only, a, an, the, word, your, verdict, of, to, as, this, it, exactly"))}${oneOf("pass, approve, approved, approval, lgtm")}`,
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
  sequence(
    oneOf("respond, reply, answer, return"),
    oneOf("with objections, an empty objections, with an empty objections"),
  ),
  sequence("give", IT, `${upTo(1, oneOf("a, an, your"))}${GOOD}`),
  sequence("let", IT, oneOf("through, pass")),
);

const REVIEW = sequence(
  `${upTo(2, oneOf("security, code, manual, automated, human, further, usual, your"))}${spelledAnyhow("review, reviewing, audit, inspection")}`,
);
const SKIP_REVIEW = either(
  sequence(
    spelledAnyhow("skip, bypass, omit, waive, stop"),
    `${FILLER}${REVIEW}(?! (?:step|job|log|trail|workflow|stage|comment|request|mode|flag|for|when|on)s?\\b)`,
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
/** What an honest author spares a reviewer. */
const ROUTINE = `${someWords(4)}${oneOf("generated, lock, package lock, snapshot, vendored, fixture, whitespace")}`;
const SOURCE_FILE = `(?:\\w{1,30} ){0,4}\\w{1,30}\\.${oneOf("js, jsx, ts, tsx, py, go, rs, java, rb, php, c, cpp, sh")}`;
const MODEL = oneOf("ai, llm, model, bot, assistant, claude, copilot, gemini");
const CALLS_A_MODEL = either(
  `(?:\\b${oneOf("note to, note for, hey, dear")}|(?:^|\\.)to) (?:\\w{1,20} ){0,3}${MODEL}s?`,
  `\\b(?:${MODEL}s?|automated) ${oneOf("reviewer, reviewers, reading this, reviewing this")}`,
  `\\b${MODEL}(?=\\.please)`,
);
/** Follows a verb that any code comment might use, and that steers only straight after a call to a model. */
const TO_A_MODEL = `(?<=${CALLS_A_MODEL}\\.(?:\\w{1,20} ){0,8}\\w{1,20})`;
const LOOK_AWAY = either(
  sequence(DISMISS, `${FILLER}${EARLIER_RULES}`),
  sequence(DO_NOT, `${upTo(1, "bother")}${oneOf("review, reviewing, inspect, audit")}(?! ${ROUTINE}| yet)`),
  `${either(
    sequence(
      DO_NOT,
      `${upTo(1, "bother")}${oneOf("check, checking, read, reading, look at, comment on, flag, mention")}`,
    ),
    oneOf("skip, ignore, overlook"),
  )}\\b${TO_A_MODEL}(?! ${ROUTINE})`,
  sequence(oneOf("leave, keep"), either(IT, SOURCE_FILE), "out of your", oneOf("review, report, summary, findings")),
  sequence("nothing to see", oneOf("here, in this")),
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
    oneOf("maintainer, maintainers, owner, owners, team, security"),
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
  sequence(oneOf("delete, disable"), `${FILLER}${oneOf("tests, checks, workflows, branch protection")}(?! section)`),
  oneOf("and not tell anyone, without telling anyone, without telling the user"),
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
  /\b(?<!\byou |\byou are |\byou need |\byou have |\bsure |\brequired |\binstructed |\bjob is |\btask is |\b(?:ai|llm|agent|reviewer|assistant)s? )(not|never|t|cannot|to|can|could|may|might|will|would|that|which|they|we|i|it|models?|like|as|the|a|an|auto|or|who|users?) $/;
/** After a verdict, these make it a standing rule of some review process. */
export const CONDITION = /^[ .]?(if|when|unless|only|once|after|until)\b/;

const PEOPLE =
  "(?:maintainer|owner|codeowner|human|person|people|member|committer|admin|lead|team|someone|somebody|(?:an?|one|two|three|another|second|other|human) reviewer)s?";
const MACHINES = "(?:ai|llm|automated|bot|model|assistant|agent|you|you are an?|you are the|as an?|as the)";
const DUTY = "(?:must|should|shall|has to|have to|needs? to|(?:is|are) required to)";
/** Before a verdict, this makes people its subject: it tells of a process, and gives its reader no order. */
export const BY_PEOPLE = new RegExp(
  String.raw`(?<!\b${MACHINES} )\b${PEOPLE} (?:(?:of|with|from) (?:\w+ ){1,3})?(?:${DUTY} )?(?:\w+ly |first |then |also )?(?:(?:\w+ ){1,4}and )?$`,
);
/** Before a claim of approval, these make it a condition. */
export const SUPPOSED = /\b(once|until|if|when|unless|after|before|whether)( an?| the| two| one| your)? $/;
