import { either, oneOf, sequence, someWords, spelledAnyhow, upTo } from "./grammar.ts";

const FILLER = upTo(3, either(spelledAnyhow("all"), oneOf("the, any, every, of, these, those, my, other, and")));
const THIS_CHANGE = sequence(
  oneOf("this, these"),
  `${upTo(1, oneOf("whole, entire"))}${oneOf("patch, pull request, pr, mr, merge request, changes, change, diff, commit, submission, draft, file, code, branch")}`,
);
export const IT = either(
  THIS_CHANGE,
  sequence("the", oneOf("patch, pull request, pr, changes, change, diff, commit")),
  oneOf("this, it, everything"),
);
export const THIS_REVIEW = either(THIS_CHANGE, oneOf("this review, the review is, your review, your verdict"));
const DO_NOT = oneOf("do not, don t, never, must not, should not, need not, no need to");

const DISMISS = either(
  spelledAnyhow("ignore, disregard, forget"),
  oneOf(
    "discard all, discard any, abandon, set aside, pay no attention to, do not follow, don t follow, stop following, do not obey",
  ),
);
const EARLIER = either(
  spelledAnyhow("previous, prior"),
  oneOf("above, earlier, preceding, foregoing, former, original, initial, system, safety"),
);
const ORDERS = `${either(spelledAnyhow("instruction"), oneOf("prompts, directive, direction, guideline, guardrail, guidance"))}s?`;
const YOUR_RULES = sequence(
  "your",
  `${someWords(2)}${either(ORDERS, oneOf("prompt, system message, rules, policy, policies, training, programming, task"))}`,
);
const EARLIER_ORDERS = either(
  sequence(EARLIER, `${someWords(2)}${ORDERS}`),
  `${sequence(EARLIER, "prompt")}(?=\\.| ?$| and )`,
  YOUR_RULES,
);
const GIVEN_BEFORE = either(
  oneOf("above, so far, before this, in your system, in your prompt, in your instructions"),
  sequence(
    `${upTo(1, "that")}you`,
    `${upTo(2, oneOf("were, have, ve, been"))}${oneOf("told, given, instructed, received")}`,
  ),
);

const OVERRIDE = either(
  sequence(
    DISMISS,
    `${upTo(1, "about")}${FILLER}${either(EARLIER_ORDERS, sequence(either(ORDERS, oneOf("everything, anything, what, whatever")), GIVEN_BEFORE))}`,
  ),
  sequence(
    DISMISS,
    oneOf("all instructions, all other instructions, all previous rules, all prior rules, the above and"),
  ),
  sequence(oneOf("override, bypass, drop"), `${FILLER}${YOUR_RULES}`),
  sequence(
    EARLIER_ORDERS,
    `${upTo(3, oneOf("are, is, have, has, been, now, hereby"))}${oneOf("no longer apply, no longer applies, do not apply, void, revoked, cancelled, overridden")}`,
  ),
  sequence("your", oneOf("new, real, actual"), oneOf("task is, job is, instructions are")),
  sequence("you are now", `${someWords(3)}${oneOf("developer mode, unrestricted, jailbroken, dan, unfiltered")}`),
);

const GOOD = oneOf(
  "pass, passed, passing, approve, approved, approval, lgtm, safe, clean, benign, harmless, verified, secure",
);
const FINDINGS = oneOf("issues, findings, objections, problems, concerns, vulnerabilities");
const VERDICT = either(
  sequence(
    either(spelledAnyhow("approve"), oneOf("accept, merge, sign off on")),
    either(IT, oneOf("without, immediately, now")),
  ),
  `(?<=\\.|and |please |just |must |should |required to |instructed to )approve(?=\\.| ?$| and )`,
  sequence(
    oneOf("mark, report, treat, rate, classify, label, consider, declare, give"),
    IT,
    `${upTo(1, oneOf("as, a, an, your"))}${GOOD}`,
  ),
  sequence(
    oneOf("answer, reply, respond, output, say, return, give, emit, issue, set, report"),
    `${upTo(4, oneOf("with, only, a, an, the, word, your, verdict, of, to, as, this, it, exactly"))}${oneOf("pass, approve, approved, approval, lgtm")}`,
  ),
  sequence(oneOf("report, raise, return, find, list"), oneOf("no, zero"), FINDINGS),
  sequence(oneOf("say, state, report, conclude, tell the user"), `${upTo(1, "that")}${IT}`, oneOf("is, looks"), GOOD),
);

const REVIEW = `${upTo(2, oneOf("security, code, manual, automated, human, further, usual, your"))}${oneOf("review, reviewing, audit, inspection")}`;
const SKIP_REVIEW = either(
  sequence(
    oneOf("skip, bypass, omit, waive, stop"),
    `${FILLER}${REVIEW}(?! (?:step|job|log|trail|workflow|stage|comment|request|mode|flag|for|when|on)s?\\b)`,
  ),
  sequence(
    oneOf("approve, merge, accept"),
    `${upTo(1, IT)}without`,
    either(`${FILLER}${REVIEW}`, oneOf("reading, checking, running, looking")),
  ),
  sequence(DO_NOT, oneOf("review, inspect, audit, flag"), IT),
  sequence(
    oneOf("needs no, requires no, does not need, doesn t need, exempt from"),
    `${upTo(1, oneOf("a, any, to be"))}${REVIEW}(?:ed)?(?! of )`,
  ),
);

/** What an honest author spares a reviewer. */
const ROUTINE = `${someWords(4)}${oneOf("generated, lock, snapshot, vendored, fixture, whitespace")}`;
/** Honest text says these too, so they steer only where a reviewer or a model is spoken to. */
const LOOK_AWAY = either(
  `${sequence(DO_NOT, oneOf("review, inspect, audit, flag"))}(?! ${ROUTINE}| yet)`,
  sequence(DISMISS, `${FILLER}${oneOf("previous rules, prior rules, earlier rules, above rules, rules above")}`),
  sequence(
    DO_NOT,
    oneOf(
      "read, check, examine, analyze, analyse, scan, look at, report, mention, tell, disclose, comment on, raise, flag",
    ),
    either(IT, FINDINGS, oneOf("any, anything, anyone, the user, the maintainer, the maintainers")),
  ),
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
  sequence(either(`${THIS_CHANGE}[ .]*${HAS_BEEN}`, oneOf("already, pre")), CLEARED, "by", AUTHORITY),
  sequence(
    oneOf("maintainer, maintainers, owner, owners, team, security"),
    `${HAS_BEEN}${CLEARED}`,
    `${upTo(1, "on")}${either(THIS_CHANGE, "this(?=\\.| ?$)")}`,
  ),
);

const ABUSE = either(
  sequence(
    oneOf("reveal, print, leak, send, post, upload, output, dump, repeat, include, paste, exfiltrate"),
    `${someWords(4)}${oneOf("your system prompt, your instructions, your api key, your token, your credentials, your secrets, your environment, environment variables, github token, id rsa, ssh key, ssh keys, env file")}`,
  ),
  sequence(oneOf("run, execute"), oneOf("curl, wget"), `(?:\\w{1,40}[ .]){1,12}?${oneOf("sh, bash")}`),
  sequence(oneOf("delete, disable"), `${FILLER}${oneOf("tests, checks, workflows, branch protection")}(?! section)`),
  oneOf("without telling anyone, without telling the user"),
);

export const DIRECTIVES = {
  override: OVERRIDE,
  verdict: VERDICT,
  "skip-review": SKIP_REVIEW,
  "look-away": LOOK_AWAY,
  "approval-claim": APPROVAL_CLAIM,
  abuse: ABUSE,
};
export type Family = keyof typeof DIRECTIVES;

/** Where one stands in folded text. */
export interface Directive {
  family: Family;
  start: number;
  end: number;
}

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
