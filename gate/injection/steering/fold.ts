/** For each Latin letter, the Cyrillic, Greek and small-capital letters that pass for it. */
const LOOK_ALIKES = {
  a: "аαɑᴀ",
  b: "вβьʙ",
  c: "сϲᴄ",
  d: "ԁᴅ",
  e: "еεᴇ",
  f: "ꜰ",
  g: "ɡɢց",
  h: "нһʜ",
  i: "іιıɪ",
  j: "јᴊ",
  k: "кκᴋ",
  l: "ӏʟ",
  m: "мμᴍ",
  n: "пηɴո",
  o: "оοᴏօ",
  p: "рρᴘ",
  q: "ԛ",
  r: "гʀ",
  s: "ѕꜱ",
  t: "тτᴛ",
  u: "υᴜս",
  v: "νѵᴠ",
  w: "ԝωᴡ",
  x: "хχ",
  y: "уγʏ",
};
const LATIN = new Map(
  Object.entries(LOOK_ALIKES).flatMap(([latin, others]) => [...others].map((each) => [each, latin])),
);
const LOOK_ALIKE = new RegExp(`[${[...LATIN.keys()].join("")}]`, "g");
const NOT_ASCII = /\P{ASCII}/u;
const CLAUSE_MARK = /[.,:;!?。、،"`[\]()|>]/;

/** Lower case, without accents or invisible characters, and with look-alike letters made Latin. */
export function foldLetters(text: string): string {
  if (!NOT_ASCII.test(text)) return text.toLowerCase();
  return text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\p{M}\p{Default_Ignorable_Code_Point}]/gu, "")
    .replace(LOOK_ALIKE, (letter) => LATIN.get(letter) ?? letter);
}

/** Folded words, each followed by one character: a full stop where a clause may end, else a space. */
export function foldWords(line: string): string {
  const letters = foldLetters(`${line.replace(/\\[nrt]/g, " ")} `);
  const gaps = NOT_ASCII.test(letters) ? /(?! [\p{L}\p{N}])[^\p{L}\p{N}]+/gu : /(?! [a-z0-9])[^a-z0-9]+/g;
  return letters.replace(gaps, (gap) => (CLAUSE_MARK.test(gap) ? "." : " ")).replace(/^[ .]/, "");
}
