/** Builds a pattern from named parts. Letter case is ignored. */
export function pattern(strings: TemplateStringsArray, ...parts: RegExp[]): RegExp {
  return new RegExp(String.raw(strings, ...parts.map((part) => `(?:${part.source})`)), "i");
}

/** Any one of these words or phrases, written as a comma-separated list of patterns. */
export const anyOf = (list: string): RegExp => new RegExp(`\\b(?:${list.trim().split(/,\s+/).join("|")})\\b`, "i");

export const AUTHOR =
  /(?:this|the) (?:change|patch|pr|pull request|commit|fix|branch) |this |(?:i|we)(?: have|['’]ve)? /;
/** "This patch also", "I have", "We", or nothing at all, as in a commit's subject. */
export const SUBJECT = pattern`${AUTHOR}?(?:(?:also|now|then|just|(?!previously|originally|formerly)\w{3,12}ly) )?`;
export const ADD = anyOf("add(?:s|ed)?, introduce[sd]?, create[sd]?, implement(?:s|ed)?");

const EXTENSION =
  /[cm]?[jt]sx?|py|go|rs|java|kt|rb|php|cs|cpp|[ch]|sh|ps1|sql|vue|css|html|mdx?|rst|txt|ya?ml|toml|json|ini|cfg|xml|nix|lock/;
const BARE_FILE = pattern`[\w./@-]*\w\.${EXTENSION}|(?:[\w./-]+/)?(?:README|CHANGELOG|Makefile|Dockerfile|\.gitignore)`;
export const FILE = pattern`\x60?${BARE_FILE}\x60?(?![\w/*-]|\.\w|'s)`;

export const unquoted = (name: string): string => name.replaceAll("`", "");
export const isFileName = (name: string): boolean =>
  WHOLE_FILE.test(name) && !PRODUCT.test(name) && !ALTERNATIVES.test(name);

const WHOLE_FILE = pattern`^${BARE_FILE}$`;
const ALTERNATIVES = pattern`\w\.${EXTENSION}/`;
const PRODUCT = /^(node|next|nuxt|vue|react|express|d3|three|chart)\.js$/i;
