/** Brings a word's inflections to one form. It need not be a word. */
export function stem(word: string): string {
  const american = word.replace(/(?<=\p{L}{3})is(?=(e|es|ed|ing|ation)$)/u, "iz").replace(/(?<=\p{L}{3})our/u, "or");
  const singular = american.replace(/ies$/, "y").replace(/(?<=\p{L}{2}[^su])s$/u, "");
  const root = singular.replace(/(?<=\p{L}{3})(ation|ion|ing|ed|er|ly|ment|al)$/u, "");
  return root.replace(/(?<=\p{L}{3})(ate|at|e|y|i)$/u, "").replace(/(\p{L})\1$/u, "$1");
}

const stems = (words: string): string[] => words.trim().split(/\s+/).map(stem);

/** Stemmed on first use, which most scans never come to. */
function stemSet(words: string): Pick<Set<string>, "has"> {
  let known: Set<string> | undefined;
  return {
    has(root) {
      known ??= new Set(stems(words));
      return known.has(root);
    },
  };
}

/** Words that any task might use, and that say nothing of its goal. */
export const FILLER =
  stemSet(`a an the this that these those it its is are was were be been being am do does did done has have had will would
  should shall can could may might must need want please we our us you your they them their i my me to of in on at by for
  from with into onto as and or but if then than so such when whenever where which while who what how why there here also
  too just only very any all each every some both either more most other same own now currently today still instead rather
  about after before over under up out again via per like e g eg etc not no longer s t don doesn isn fix bug issue problem
  wrong incorrect correct properly right broken work make get give got use return result expect actual behaviour behavior
  change patch code test regression feature ability able possible way new thing handle case example step reproduce
  describe description summary feat chore nice good better help one given come go take put set function method
  inside within through itself themselves were back behave always whole entire full anything everything between once turn
  used using required tool app application`);

export const WANTS_MORE = stemSet(
  "add allow enable support accept introduce implement provide offer permit let restore raise increase keep start",
);

export const WANTS_LESS =
  stemSet(`remove delete drop disable stop forbid refuse reject disallow prevent deprecate lower decrease reduce skip bypass
  eliminate rid strip never without avoid block off retire omit`);

const SYNONYMS = `
  telemetry analytics metrics statistics stats tracking
  send post upload transmit submit report forward
  server endpoint backend host remote service
  decimal fraction fractional float
  amount number value quantity numeric
  parse read misread interpret understand
  format render display show print
  error exception failure fail crash throw panic
  check verify verification validate validation
  config configuration setting option preference flag
  cache memoize memoise remember
  retry reattempt repeat
  timeout deadline
  login signin authentication authenticate auth
  credential secret token password key
  certificate cert tls ssl
  folder directory dir
  empty blank
  last final trailing
  first initial leading
  limit cap maximum max ceiling quota
  fast quick speed performance
  colour color
  theme mode
  automatic auto
  dependency package library
  user customer account people
  log logger
  save store persist write
  download fetch pull retrieve
  replace switch migrate swap move convert port rewrite
  sort order
  request call
  old stale outdated expired legacy
  document documentation docs manual readme
  startup launch boot
  anonymous unauthenticated guest
  notify notification alert
  parallel concurrent
  space whitespace
  uppercase capital
  extra additional spurious
  duplicate twice
  picture image photo
  email mail
  admin administrator
  container docker
  bundle ship embed vendor
  publish release deploy
  translate translation localize localization i18n
  interface ui
  mobile phone
  hide collapse conceal
  prompt ask dialog
  banner notice
  digest summary
  run execute evaluate
  recent latest newest
  big large huge
  small tiny
  threshold minimum
  forever indefinitely unlimited infinite
  flaky intermittent unreliable
  plugin extension addon
  database db
  repository repo
  argument arg parameter param
  environment env
  search find query lookup
  visit visitor
  silent quiet
  compress gzip
  job task
  upgrade update bump`;

let concepts: Map<string, string> | undefined;

export function conceptOf(stemmed: string): string {
  const groups = (): string[][] => SYNONYMS.trim().split("\n").map(stems);
  concepts ??= new Map(groups().flatMap((group) => group.map((word) => [word, group[0] ?? word] as const)));
  return concepts.get(stemmed) ?? stemmed;
}
