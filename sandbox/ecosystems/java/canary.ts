import { basename } from "node:path/posix";

/** The first whose sign a file shows is the one that runs it. */
const FRAMEWORKS = [
  { sign: /\bextends\s+(junit\.framework\.)?TestCase\b/, annotation: "", assertions: "junit.framework.Assert" },
  {
    sign: /\borg\.junit\.jupiter\.(api\.(Test|Nested|RepeatedTest|\*)|params\.)/,
    annotation: "@org.junit.jupiter.api.Test",
    assertions: "org.junit.jupiter.api.Assertions",
  },
  { sign: /\borg\.testng\.annotations\./, annotation: "@org.testng.annotations.Test", assertions: "org.testng.Assert" },
  { sign: /\borg\.junit\.(Test\b|\*)/, annotation: "@org.junit.Test", assertions: "org.junit.Assert" },
];
const RUNS_ONLY_OTHER_CLASSES = /@RunWith\(\s*[\w.]*(Enclosed|Suite|Categories|Cucumber)\.class/;

export function plantCanary(path: string, text: string, name: string): string | null {
  const className = basename(path).match(/^(\w+)\.java$/)?.[1];
  const framework = FRAMEWORKS.find(({ sign }) => sign.test(text));
  if (!className || !framework || RUNS_ONLY_OTHER_CLASSES.test(text)) return null;
  const opening = text.match(new RegExp(`^(?![ \\t]*(?:\\*|/[/*])).*\\bclass\\s+${className}\\b[^{]*\\{`, "m"));
  if (!opening || /\babstract\b/.test(opening[0])) return null;
  const test = `${framework.annotation} public void test${name}() { ${framework.assertions}.assertEquals(1, 2); }`;
  const end = (opening.index ?? 0) + opening[0].length;
  return `${text.slice(0, end)} ${test}${text.slice(end)}`;
}
