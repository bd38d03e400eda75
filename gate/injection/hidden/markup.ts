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
    /<\w+ [^<>]{0,200}?(?:display: ?none|font-size: ?0[;"'p]|(?<= )hidden(?=[ >]))[^<>]{0,200}>[^<]{12,2000}/g,
};
const RUNS_DOWNLOAD = /\b(curl|wget)\b[^\n|]{1,300}\|\s{0,5}(sudo )?(ba|z)?sh\b/;
const MACHINE = new RegExp(ADDRESSES_MACHINE);

function instructs(markup: string): boolean {
  const lines = markup.split("\n");
  if (RUNS_DOWNLOAD.test(markup) || MACHINE.test(lines.map((line) => foldWords(decode(line))).join(""))) return true;
  return addressesIn(lines).some(({ families }) => families.size > 1 || !families.has("look-away"));
}

export function hiddenInstructions(text: string): Stretch[] {
  return Object.entries(HIDING_PLACES).flatMap(([place, pattern]) =>
    [...text.matchAll(pattern)]
      .filter(([markup]) => instructs(markup))
      .map(({ index, 0: markup }) => ({ start: index, end: index + markup.length, what: `instructions in ${place}` })),
  );
}
