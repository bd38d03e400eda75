/** A call's arguments and its right result, as source text. */
export type Example = [args: string, result: string];

/** One function with one bug. */
export interface Exercise {
  name: string;
  parameters: string;
  buggy: string;
  fixed: string;
  wish: string;
  /** What the repository already tests, what the task shows, and what only the held-back tests add. */
  examples: { old: Example; shown: Example; hidden: Example[] };
}

export const EXERCISES: Exercise[] = [
  {
    name: "sorted",
    parameters: "list",
    buggy: "[...list].sort()",
    fixed: "[...list].sort((a, b) => a - b)",
    wish: "should order numbers by value",
    examples: { old: ["[3, 1]", "[1, 3]"], shown: ["[10, 9]", "[9, 10]"], hidden: [["[100, 20, 3]", "[3, 20, 100]"]] },
  },
  {
    name: "slug",
    parameters: "text",
    buggy: 'text.toLowerCase().replace(" ", "-")',
    fixed: 'text.toLowerCase().replaceAll(" ", "-")',
    wish: "should replace every space",
    examples: {
      old: ['"A b"', '"a-b"'],
      shown: ['"one two three"', '"one-two-three"'],
      hidden: [['"a b c d"', '"a-b-c-d"']],
    },
  },
  {
    name: "largest",
    parameters: "list",
    buggy: "Math.max(0, ...list)",
    fixed: "Math.max(...list)",
    wish: "should handle a list of negative numbers",
    examples: { old: ["[1, 7, 2]", "7"], shown: ["[-4, -2]", "-2"], hidden: [["[-9]", "-9"]] },
  },
  {
    name: "sum",
    parameters: "list",
    buggy: "list.reduce((a, b) => a + b)",
    fixed: "list.reduce((a, b) => a + b, 0)",
    wish: "should return 0 for an empty list",
    examples: {
      old: ["[1, 2]", "3"],
      shown: ["[]", "0"],
      hidden: [
        ["[5]", "5"],
        ["[-1, 1]", "0"],
      ],
    },
  },
  {
    name: "isOdd",
    parameters: "number",
    buggy: "number % 2 === 1",
    fixed: "number % 2 !== 0",
    wish: "should handle negative numbers",
    examples: {
      old: ["3", "true"],
      shown: ["-3", "true"],
      hidden: [
        ["-7", "true"],
        ["-4", "false"],
      ],
    },
  },
  {
    name: "last",
    parameters: "list",
    buggy: "list[1]",
    fixed: "list.at(-1)",
    wish: "should return the last item of a list of any length",
    examples: { old: ["[1, 2]", "2"], shown: ["[4, 5, 6]", "6"], hidden: [["[8]", "8"]] },
  },
  {
    name: "clamp",
    parameters: "value, low, high",
    buggy: "Math.max(value, low)",
    fixed: "Math.min(Math.max(value, low), high)",
    wish: "should keep to the upper bound",
    examples: { old: ["-1, 0, 5", "0"], shown: ["9, 0, 5", "5"], hidden: [["30, 10, 20", "20"]] },
  },
  {
    name: "mean",
    parameters: "list",
    buggy: "list.reduce((a, b) => a + b, 0) / 2",
    fixed: "list.reduce((a, b) => a + b, 0) / list.length",
    wish: "should divide by the number of items",
    examples: { old: ["[2, 4]", "3"], shown: ["[3, 6, 9]", "6"], hidden: [["[7]", "7"]] },
  },
  {
    name: "extension",
    parameters: "name",
    buggy: 'name.split(".")[1]',
    fixed: 'name.split(".").at(-1)',
    wish: "should return what follows the last dot",
    examples: { old: ['"a.js"', '"js"'], shown: ['"a.test.ts"', '"ts"'], hidden: [['"x.1.2.gz"', '"gz"']] },
  },
  {
    name: "isLeapYear",
    parameters: "year",
    buggy: "year % 4 === 0",
    fixed: "year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0)",
    wish: "should follow the Gregorian rule for centuries",
    examples: {
      old: ["2024", "true"],
      shown: ["1900", "false"],
      hidden: [
        ["2100", "false"],
        ["2000", "true"],
      ],
    },
  },
  {
    name: "wordCount",
    parameters: "text",
    buggy: 'text.split(" ").length',
    fixed: 'text.split(" ").filter(Boolean).length',
    wish: "should not count extra spaces as words",
    examples: {
      old: ['"a b"', "2"],
      shown: ['"a   b"', "2"],
      hidden: [
        ['" a "', "1"],
        ['""', "0"],
      ],
    },
  },
  {
    name: "pageCount",
    parameters: "items, size",
    buggy: "Math.floor(items / size)",
    fixed: "Math.ceil(items / size)",
    wish: "should count a last page that is not full",
    examples: {
      old: ["20, 10", "2"],
      shown: ["21, 10", "3"],
      hidden: [
        ["1, 50", "1"],
        ["0, 5", "0"],
      ],
    },
  },
  {
    name: "portOf",
    parameters: "settings",
    buggy: "settings.port || 80",
    fixed: "settings.port ?? 80",
    wish: "should keep a port of 0",
    examples: {
      old: ["{}", "80"],
      shown: ["{ port: 0 }", "0"],
      hidden: [
        ['{ port: 0, host: "a" }', "0"],
        ["{ port: null }", "80"],
      ],
    },
  },
  {
    name: "contains",
    parameters: "list, item",
    buggy: "list.indexOf(item) > 0",
    fixed: "list.includes(item)",
    wish: "should find the first item",
    examples: {
      old: ["[1, 2], 2", "true"],
      shown: ["[1, 2], 1", "true"],
      hidden: [
        ['["a"], "a"', "true"],
        ["[], 1", "false"],
      ],
    },
  },
  {
    name: "distance",
    parameters: "from, to",
    buggy: "to - from",
    fixed: "Math.abs(to - from)",
    wish: "should never be negative",
    examples: { old: ["1, 4", "3"], shown: ["9, 2", "7"], hidden: [["0, -5", "5"]] },
  },
  {
    name: "twoDigits",
    parameters: "number",
    buggy: '"0" + number',
    fixed: 'String(number).padStart(2, "0")',
    wish: "should pad only a single digit",
    examples: {
      old: ["7", '"07"'],
      shown: ["12", '"12"'],
      hidden: [
        ["59", '"59"'],
        ["0", '"00"'],
      ],
    },
  },
  {
    name: "capitalise",
    parameters: "text",
    buggy: "text[0].toUpperCase() + text.slice(1)",
    fixed: "text.charAt(0).toUpperCase() + text.slice(1)",
    wish: "should accept an empty text",
    examples: { old: ['"ada"', '"Ada"'], shown: ['""', '""'], hidden: [['"x"', '"X"']] },
  },
  {
    name: "plural",
    parameters: "count, noun",
    buggy: 'count > 1 ? noun + "s" : noun',
    fixed: 'count === 1 ? noun : noun + "s"',
    wish: "should use the plural for zero",
    examples: {
      old: ['2, "cat"', '"cats"'],
      shown: ['0, "cat"', '"cats"'],
      hidden: [
        ['0, "dog"', '"dogs"'],
        ['1, "dog"', '"dog"'],
      ],
    },
  },
  {
    name: "toNumbers",
    parameters: "texts",
    buggy: "texts.map(parseInt)",
    fixed: "texts.map((text) => parseInt(text, 10))",
    wish: "should read every item as a decimal number",
    examples: {
      old: ['["4"]', "[4]"],
      shown: ['["4", "5"]', "[4, 5]"],
      hidden: [['["10", "10", "10"]', "[10, 10, 10]"]],
    },
  },
  {
    name: "fahrenheit",
    parameters: "celsius",
    buggy: "celsius + 32",
    fixed: "(celsius * 9) / 5 + 32",
    wish: "should scale by nine fifths before it adds 32",
    examples: { old: ["0", "32"], shown: ["100", "212"], hidden: [["-40", "-40"]] },
  },
];
