import { join } from "node:path/posix";
import { at, listOf, readDocument, stringsOf, tableOf } from "../../../gate/syntax/documents.ts";
import { iniValue } from "../../ecosystems/python/ini.ts";
import { quote, unquote } from "../../ecosystems/shell.ts";
import { type Opener, UNKNOWN, valuesOf } from "./task.ts";

interface Settings {
  usual: string[];
  commandsOf(name: string): string[];
  /** The lines of `deps`, `extras` or `dependency_groups`. */
  listed(name: string, key: string): string[];
  variablesOf(name: string): Record<string, string>;
}

const fill = (text: string): string =>
  text
    .replace(/\{posargs(?::([^{}]*))?\}/g, "$1")
    .replace(/\{tox_?(inidir|root)\}/g, ".")
    .replace(/\{\/\}/g, "/")
    .replace(/\{:\}/g, ":")
    .replace(/\{env:\w+:([^{}]*)\}/g, "$1")
    .replace(/\{env_?python\}/g, "python")
    .replace(/\{env_?bin_?dir\}\//g, "")
    .replace(/\{[^{}]*\}/g, () => UNKNOWN);

/** `py{39,310}-lint` is two names. */
function namesIn(list: string): string[] {
  return (list.match(/([^\s,{]|\{[^}]*\})+/g) ?? []).flatMap((name) => {
    const [whole, choices] = /\{([^}]*)\}/.exec(name) ?? [];
    return whole ? (choices ?? "").split(",").flatMap((each) => namesIn(name.replace(whole, each.trim()))) : name;
  });
}

function fromIni(text: string): Settings {
  const list = (key: string): string[] => namesIn(iniValue(text, "tox", key).join(","));
  const linesOf = (name: string, key: string): string[] => {
    const own = iniValue(text, `testenv:${name}`, key);
    const shared = iniValue(text, "testenv", key);
    const inherited = own.flatMap((line) => (/^\{\[testenv\]\w+\}$/.test(line) ? shared : line));
    const lines = (own.length > 0 ? inherited : shared).join("\n").replace(/\\\n/g, " ");
    const has = (factor: string): boolean => name.split("-").includes(factor.replace("!", "")) !== factor.includes("!");
    return lines.split("\n").flatMap((line) => {
      const [, condition, rest = line] = /^([\w!{},.-]+):\s+(.*)/.exec(line) ?? [];
      return !condition || namesIn(condition).some((way) => way.split("-").every(has)) ? fill(rest) : [];
    });
  };
  return {
    usual: [...list("envlist"), ...list("env-list")],
    commandsOf: (name) => linesOf(name, "commands"),
    listed: (name, key) => linesOf(name, key.replace("_", "-")),
    variablesOf(name) {
      const lines = [...linesOf(name, "setenv"), ...linesOf(name, "set-env")];
      const pairs = lines.map((line) => /^(\w+)\s*=\s*(.*)/.exec(line)?.slice(1));
      return Object.fromEntries(pairs.filter((pair) => pair !== undefined));
    },
  };
}

function fromToml(table: unknown): Settings {
  const wordsOf = (word: unknown): string[] => {
    if (typeof word === "string")
      return fill(word).includes(UNKNOWN) ? [UNKNOWN] : [fill(word)].filter(Boolean).map(quote);
    return at(word, "replace") === "posargs" ? stringsOf(at(word, "default")).flatMap(wordsOf) : [UNKNOWN];
  };
  return {
    usual: stringsOf(at(table, "env_list")),
    listed: (name, key) => stringsOf(at(table, "env", name, key) ?? at(table, "env_run_base", key)).map(fill),
    variablesOf(name) {
      const all = Object.entries(tableOf(at(table, "env", name, "set_env") ?? at(table, "env_run_base", "set_env")));
      return Object.fromEntries(all.map(([key, value]) => [key, typeof value === "string" ? fill(value) : UNKNOWN]));
    },
    commandsOf(name) {
      const commands = at(table, "env", name, "commands") ?? at(table, "env_run_base", "commands");
      return (Array.isArray(commands) ? commands : []).map((words) => listOf(words).flatMap(wordsOf).join(" "));
    },
  };
}

function installsOf(name: string, listed: Settings["listed"]): string[][] {
  const names = (key: string): string[] => listed(name, key).flatMap((line) => line.split(/[\s,]+/));
  const deps = listed(name, "deps").map((line) => (line.startsWith("-") ? line.split(/\s+/) : [line]));
  const lists = [`.[${names("extras").join(",")}]`, ...names("dependency_groups").map((each) => `--group=${each}`)];
  return [[...deps.flat(), ...lists].map(quote)];
}

export const tox: Opener = async ({ tree, program, words, folder, env }) => {
  if (program !== "tox") return null;
  const read = async (name: string): Promise<string> => (await tree.read(join(folder, name))) ?? "";
  const toml = await read("tox.toml");
  const table = toml
    ? readDocument("toml", toml)
    : at(readDocument("toml", await read("pyproject.toml")), "tool", "tox");
  const ini = (await read("tox.ini")) || stringsOf(tableOf(table).legacy_tox_ini)[0];
  const { usual, commandsOf, variablesOf, listed } = ini ? fromIni(ini) : fromToml(table);
  const args = words.slice(1).map((word) => unquote(word).replace(/^-e(?=\w)/, "-e="));
  const asked = namesIn([...valuesOf(args, /^-e$/), env.TOXENV ?? ""].join(","));
  return ([asked, usual].find((names) => names.length > 0) ?? ["py"]).flatMap((name) =>
    commandsOf(name).map((line) => ({
      script: line.replace(/^-\s*/, ""),
      folder,
      name,
      env: variablesOf(name),
      installs: installsOf(name, listed),
      mayFail: line.startsWith("-"),
    })),
  );
};
