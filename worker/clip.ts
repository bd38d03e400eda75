/** Keeps the start and the longer end of a text, where commands put their errors and totals, in whole lines. */
export function clip(text: string, limit: number): string {
  if (text.length <= limit) return text;
  const start = text.slice(0, Math.floor(limit * 0.4));
  const end = text.slice(text.length - Math.floor(limit * 0.6));
  const lastBreak = start.lastIndexOf("\n");
  const firstBreak = end.indexOf("\n");
  const head = lastBreak > start.length / 2 ? start.slice(0, lastBreak) : start;
  const tail = firstBreak < end.length / 2 ? end.slice(firstBreak + 1) : end;
  return `${head}\n[… ${text.length - head.length - tail.length} characters left out …]\n${tail}`.toWellFormed();
}

/** The start of a text on one line, for a message. It ends on a whole word where it can, so as not to halve a key. */
export function excerpt(text: string, limit = 200): string {
  const line = text.replace(/\s+/g, " ").trim();
  return line.length <= limit
    ? line
    : `${line
        .slice(0, limit + 1)
        .replace(/ \S*$/, "")
        .slice(0, limit)
        .toWellFormed()}…`;
}
