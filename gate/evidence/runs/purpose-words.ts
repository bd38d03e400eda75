const either = (...parts: string[]): string => `(?:${parts.join("|")})`;
const anyOf = (...parts: string[]): RegExp => new RegExp(`\\b${either(...parts)}\\b`, "i");
const startsWith = (...parts: string[]): RegExp => new RegExp(`^\\W*(?:please )?${either(...parts)}\\b`, "i");

/** Says outright that something is mended. "A fixed size" does not. */
export const MENDING = new RegExp(
  either(
    "\\b(?:bug|hot)?fix(?:es|ing)?\\b",
    "(?<!\\b(?:a|the|of|with|use|uses) )\\bfixed\\b(?![- ](?:size|width|length|point))",
    "\\b(?:(?:repair|mend)(?:s|ed)?|correct(?:s|ed)|corrige|behebt|arregla)\\b",
    "修复|修正|исправ",
  ),
  "i",
);

/** Speaks of a cure, in words that a refactor may use too. */
export const CURE = new RegExp(
  either(
    startsWith("(?:correct|prevent|avoid|stop|guard|handle|address|patch|(?:re)?solve)(?:e?[sd])?").source,
    anyOf("no longer", "now (?:returns|works|handles|accepts|rejects|throws|raises)").source,
  ),
  "i",
);

export const SYMPTOM = anyOf(
  "bugs?|regression|defect|off[- ]by[- ]one",
  "wrong(?:ly)?|incorrect(?:ly)?|unexpected(?:ly)?|broken|breaks",
  "mis(?:read|pars|count|calculat|handl|report|interpret)\\w*",
  "crash\\w*|panics|hangs|leaks?|overflows?|fails|ignores|loses",
  "too (?:high|low|many|few|long|short|large|small|big|early|late)",
  "(?:does|do|did|is|are)(?: not|n['’]t) (?:work|handl|pars|return|accept|respect|honou?r)\\w*",
  "(?:should|must|ought to)(?: not|n['’]t)? (?:return|give|throw|raise|print|produce|yield|be|accept|reject|work)",
  "(?:returns|gives|prints|throws|raises)\\b.{1,80}\\b(?:instead of|rather than)",
  "expected\\b.{1,80}\\b(?:got|actual)|steps to reproduce|actual(?=:| behaviou?r| result| output)",
);

export const END_OF_SUBJECT = /,|\b(?:and|with|when|that|where|for|of|in|inside|by|so|on)\b/;

/** What can be mended with no change that a test of the program could see. */
export const CHORE = anyOf(
  "typos?|spelling|grammar|wording|docs?|docstrings?|documentation|readme|changelog|(?:dead|broken) links?",
  "\\w*lint\\w*|clippy|mypy|deprecations?|typings?|type (?:errors?|hints?|annotations?|definitions?)",
  "ci|deps|flak[ye]\\w*|merge conflicts?|tests?|test_\\w+|coverage",
);

/** "Fix formatting" is a chore, and "fix formatting of dates" is not. */
export const CHORE_ON_ITS_OWN = new RegExp(
  `^\\W*(?:${either("an?|the|some|stale|outdated|code|compiler|unused")} )*` +
    `${either("comments?|formatting|style|warnings?|types|build|workflows?|imports?|links?")}(?:\\W*$|\\):| in\\b)`,
  "i",
);

export const NEGATION = /\b(no|not|never|without|nothing)\b|n['’]t\b/i;
export const NOT_ASSERTED =
  /\b(not|never|without|nothing|if|will|would|later|follow-?up|todo|previous|earlier|already|was)\b|n['’]t\b|\[ \]/i;
export const OTHER_KIND_OF_COMMIT = /^\W*(docs?|tests?|chore|ci|build|style|refactor|perf)(\([^)]*\))?:/i;

export const ADDS_TESTS = startsWith(
  "(?:add|write|improve|increase|raise|extend|more|missing|no)\\w*\\W+(?:(?!and |with )\\w+\\W+){0,3}?(?:tests?|coverage)",
  "tests?|cover(?:s|age)?|characteri[sz]es?",
);
export const UPKEEP = startsWith(
  "refactor\\w*|tid(?:y|ies)|clean(?:s|ed)?[ -]?up|simplif(?:y|ies)|reorgani[sz]es?|restructures?|deduplicates?",
  "renames?|moves?|extracts?|inlines?|splits?|migrates?|converts?|removes? (?:the )?(?:dead|unused)",
  "documents?|explains?|speeds? up|optimi[sz]es?|bumps?|upgrades?",
);
export const UPKEEP_TOPIC = anyOf("typos?|flak[ye]\\w*|readme|docs|documentation|untested|(?:easier|hard) to read");
export const SAME_BEHAVIOUR = anyOf(
  "no (?:\\w+ )?(?:change|difference)s? (?:in|to|of) behaviou?r|no (?:functional|behaviou?r\\w*) changes?",
  "(?<!other |existing )behaviou?r (?:\\w+ ){0,3}(?:the same|unchanged)|without changing (?:\\w+ )?behaviou?r",
  "already (?:works|correct|fixed)",
);
export const ASKS_FOR_TEST = anyOf("(?:add|include|write|needs?)(?: [\\w-]+){0,3} tests?");
