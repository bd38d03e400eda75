import { createRequire } from "node:module";

// Each parser is loaded on first use: most patches touch no workflow and no manifest.
const require = createRequire(import.meta.url);

/** Of a repeated key the last counts. The bound on aliases stops a document that expands without end. */
const YAML_OPTIONS = { merge: true, uniqueKeys: false, maxAliasCount: 10_000, logLevel: "error" };

/** Each also matches a string, so that what is inside one is kept. */
const COMMENT = /("(?:\\.|[^"\\])*")|\/\/.*|\/\*[\s\S]*?\*\//g;
const TRAILING_COMMA = /("(?:\\.|[^"\\])*")|,(?=\s*[\]}])/g;

/** Each throws on a text that is not well formed. */
export const PARSERS = {
  json: (text: string): unknown => JSON.parse(text),
  /** With comments and trailing commas. */
  jsonc: (text: string): unknown => JSON.parse(text.replace(COMMENT, "$1").replace(TRAILING_COMMA, "$1")),
  yaml: (text: string): unknown => require("yaml").parse(text, YAML_OPTIONS),
  toml: (text: string): unknown => require("smol-toml").parse(text),
  xml: (text: string): unknown => new (require("fast-xml-parser").XMLParser)({ parseTagValue: false }).parse(text),
};

export type Table = Record<string, unknown>;

export const writeToml = (table: Table): string => require("smol-toml").stringify(table);

export const tableOf = (value: unknown): Table =>
  typeof value === "object" && value !== null && !Array.isArray(value) ? (value as Table) : {};

/** These formats let one item stand for a list of one. */
export const listOf = (value: unknown): unknown[] => (value === undefined || value === null ? [] : [value].flat());

export const stringsOf = (value: unknown): string[] => listOf(value).filter((item) => typeof item === "string");

export const at = (value: unknown, ...keys: string[]): unknown =>
  keys.reduce((inner, key) => tableOf(inner)[key], value);

/** Null when the text is not well formed. */
export function readDocument(format: keyof typeof PARSERS, text: string): Table | null {
  try {
    return tableOf(PARSERS[format](text.replace(/^\uFEFF/, "")));
  } catch {
    return null;
  }
}
