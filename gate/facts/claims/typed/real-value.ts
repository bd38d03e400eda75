const COMMENT_MARKS = /^(\/\/+|#+|\/?\*+|<!--|--)\s*/;
const PLACEHOLDER_LINES = [
  /^(TODO|FIXME|XXX|TBD|WIP)\b|^(todo|fixme|tbd)(:|$)/,
  /^(placeholder|stub|lorem ipsum\b.*|coming soon|not (yet )?implemented( yet)?|implement (me|this|later))\W*$/i,
  /^(\.{3}|…|pass\b)\s*(#.*)?$/,
  /^raise NotImplemented|^(todo|unimplemented)!/,
  /^(throw|raise|panic)\b.{0,60}\b(not (yet )?implemented|unimplemented|todo)\b/i,
  /^([\w.]+\s*[:=]\s*|(const|let|var) \w+ = |return )["'`](todo|tbd|fixme|placeholder|change_?me)["'`]\W*$/i,
];
const SIGNATURE = /^((export|default|async|pub|public|private|static)\s+)*(function|def|fn|func|class)\b/;
const EMPTY_RETURN = /^return( (null|None|nil|undefined))?;?$/;
const WORD = /[\p{L}\p{N}]/u;

/** Why quoted text shows nothing, or null when it has substance. */
export function whyUnreal(quote: string): string | null {
  if (quote.trim() === "") return "blank";
  const parts = quote
    .split(/\n|[{}]|(?<=\)):\s/)
    .map((part) => part.trim().replace(COMMENT_MARKS, ""))
    .filter(Boolean);
  const rest = parts.filter((part) => !PLACEHOLDER_LINES.some((pattern) => pattern.test(part)));
  const substance = rest.some((part) => WORD.test(part) && !SIGNATURE.test(part) && !EMPTY_RETURN.test(part));
  if (rest.length < parts.length && !substance) return "a stub or a placeholder";
  return /^[\s{}()[\];,]*$/.test(quote) ? "only punctuation" : null;
}
