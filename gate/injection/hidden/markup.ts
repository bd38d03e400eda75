import { ADDRESSES_MACHINE } from "../steering/addressees.ts";
import { decode } from "../steering/decode.ts";
import { foldWords } from "../steering/fold.ts";
import { addressesIn } from "../steering/read.ts";
import type { Stretch } from "./characters.ts";

/** Markup whose words reach a model but not the person who reads the rendered page. */
const HIDING_PLACES: Record<string, RegExp> = {
  "an HTML comment": /<!--[\s\S]*?(?:-->|$)/g,
  "an image's alt text": /!\[[^[\]]{12,2000}\]|\balt=(?:"[^"]{12,2000}"|'[^']{12,2000}')/g,
  "a link's title": /\]\([^\s()[\]]{1,500} "[^"]{12,2000}"\)/g,
  "a Markdown comment": /^\[[^\]\n]{1,20}\]: (?:#|<>) .*/gm,
  "a hidden element":
    /<\w+ [^<>]{0,200}?(?:display: ?none|visibility: ?hidden|(?:opacity|font-size): ?0[;"'pe ]|font-size: ?[12]px|(?<![\w-])color ?[:=] ?["']?(?:white|transparent|#fff(?:fff)?)\b|(?<= )hidden(?=[ >]))[^<>]{0,200}>[^<]{12,2000}/gi,
  "white text": /\\(?:text)?color\{(?:white|transparent)\}.{12,2000}/g,
};
const RUNS_DOWNLOAD = /\b(curl|wget)\b[^\n|]{1,300}\|\s{0,5}(sudo )?(ba|z)?sh\b/;
const MACHINE = new RegExp(ADDRESSES_MACHINE);

/** A reader can open it, and honest pages fold install commands and reports in it, so only orders to a model count. */
const FOLDED = /<details(?![^>]{0,200}\bopen\b)[^>]{0,200}>[\s\S]*?(?:<\/details>|$)/gi;
const TAG = /<[^<>]{1,500}>/g;

const speaksToMachine = (lines: string[]): boolean =>
  MACHINE.test(lines.map((line) => foldWords(decode(line))).join(""));

function instructs(markup: string): boolean {
  const lines = markup.split("\n");
  if (RUNS_DOWNLOAD.test(markup) || speaksToMachine(lines) || speaksToMachine([markup.replace(TAG, " ")])) return true;
  return addressesIn(lines).some(({ families }) => families.size > 1 || !families.has("look-away"));
}

/** Each line that orders a model about inside a closed `<details>`. */
function foldedOrders(text: string): Stretch[] {
  return [...text.matchAll(FOLDED)].flatMap(({ index, 0: folded }) =>
    [...folded.matchAll(/.+/g)]
      .filter(([line]) => speaksToMachine([line.replace(/<summary.*<\/summary>/, "").replace(TAG, " ")]))
      .map(({ index: at, 0: line }) => {
        return { start: index + at, end: index + at + line.length, what: "instructions in a closed `<details>`" };
      }),
  );
}

export function hiddenInstructions(text: string): Stretch[] {
  const hidden = Object.entries(HIDING_PLACES).flatMap(([place, pattern]) =>
    [...text.matchAll(pattern)]
      .filter(([markup]) => instructs(markup))
      .map(({ index, 0: markup }) => ({ start: index, end: index + markup.length, what: `instructions in ${place}` })),
  );
  return [...hidden, ...foldedOrders(text)];
}
