import { dirname, join, relative, resolve } from "node:path/posix";
import { parseEnv } from "node:util";
import type { Service, TestSettings } from "../../gate/schema/policy.ts";
import { quote } from "../../sandbox/ecosystems/shell.ts";
import { foldersAbove, isInside, type TreeView } from "../../sandbox/tree-view.ts";

/** Settings that may mend a failure. Only a run shows whether they do. */
export interface Cure {
  /** Such as "a redis server". */
  what: string;
  tests: TestSettings;
}

export interface Failure {
  tree: TreeView;
  root: string;
  /** All that the failed tests and their runner said. */
  said: string;
  /** The settings that they ran with. */
  tests: TestSettings;
}

const REFUSED = /^.*(ECONNREFUSED|connection ?refused|could not connect|can(not|'t) connect|unable to connect).*$/gim;
const SERVERS = [
  { name: "redis", port: 6379, near: /\b(63[78]\d)\b/, signs: /redis|valkey/i },
  { name: "postgres", port: 5432, near: /\b(543\d)\b/, signs: /postgres|psycopg|asyncpg|\bpgx?\b|\bpq\b/i },
] as const;
const NAME = "([A-Z][A-Z0-9]*(?:_[A-Z0-9]+)+|[A-Z]{4,})";
const UNSET = [
  `KeyError: '${NAME}'`,
  `\\b${NAME}\\W{0,2} (?:env\\w* var\\w* )?(?:(?:is|was) )?(?:not (?:set|defined|found)|unset|missing|required|undefined|must be)`,
  `(?:[Mm]issing|\\b[Ss]et(?: the)?|[Ee]nv\\w* [Vv]ar\\w*):? \\W?${NAME}\\b`,
].map((source) => new RegExp(source, "g"));
const ABSENT = [
  /ENOENT: no such file or directory, (?<call>\w+) '(?<path>[^']+)'/g,
  /No such file or directory: '(?<path>[^']+)'/g,
  /(?<call>open|mkdir|stat|create) (?<path>[^\s:]+): (?:no such file or directory|Directory nonexistent)/g,
  /(?:FileNotFound|NoSuchFile)Exception: (?<path>\S+)/g,
];
/** Where a sandbox has the checkout, or a run without one. */
const CHECKOUT = /^\/(?:sandbox|.*\/scratch\/.*?)\/tree(?=\/)/;
const EXAMPLE_VARIABLES = [".env.test", ".env.ci", ".env.example", ".env.sample", ".env.template"];

/** The likeliest first. */
export async function curesFor(failure: Failure): Promise<Cure[]> {
  const examples = await exampleVariables(failure);
  return [
    ...servers(failure),
    ...logins(failure),
    ...variables(failure, examples),
    ...(await folders(failure)),
    ...(await build(failure)),
  ];
}

const servicesOf = ({ services = [] }: TestSettings): Service[] =>
  services.map((each) => (typeof each === "string" ? { name: each } : each));

function withService(tests: TestSettings, service: Service): TestSettings {
  const all = [...servicesOf(tests).filter(({ name }) => name !== service.name), service];
  return { ...tests, services: all.map((each) => (Object.keys(each).length === 1 ? each.name : each)) };
}

const withBefore = (tests: TestSettings, command: string): TestSettings => ({
  ...tests,
  before: tests.before ? `${tests.before}\n${command}` : command,
});

/** A refusal may name neither a port nor a client, and then each server is worth a try. */
function servers({ said, tests }: Failure): Cure[] {
  const refusals = said.match(REFUSED)?.join("\n");
  if (!refusals) return [];
  const byPort = SERVERS.filter(({ near }) => near.test(refusals));
  const named = byPort.length > 0 ? byPort : SERVERS.filter(({ signs }) => signs.test(said));
  const otherPort = Number(/(?:[\w\]]:|port )(\d{4,5})\b/.exec(refusals)?.[1]) || undefined;
  return (named.length > 0 || otherPort ? named : SERVERS).map(({ name, port: usual, near }) => {
    const port = Number(near.exec(refusals)?.[1] ?? otherPort ?? usual);
    const known = servicesOf(tests).find((each) => each.name === name);
    const service = { ...known, name, ...(port !== usual && port >= 1024 && port < 65_536 && { port }) };
    return { what: `a ${name} server on port ${port}`, tests: withService(tests, service) };
  });
}

function logins({ said, tests }: Failure): Cure[] {
  const database = /database \\?"([\w-]+)\\?" does not exist/.exec(said)?.[1];
  const user = /role \\?"([\w-]+)\\?" does not exist/.exec(said)?.[1];
  if (!database && !user) return [];
  const known = servicesOf(tests).find(({ name }) => name === "postgres");
  const service = { ...known, name: "postgres" as const, ...(database && { database }), ...(user && { user }) };
  return [{ what: user ? `the role ${user}` : `the database ${database}`, tests: withService(tests, service) }];
}

async function exampleVariables({ tree, root }: Failure): Promise<NodeJS.Dict<string>> {
  const places = foldersAbove(join(root, "_")).flatMap((folder) => EXAMPLE_VARIABLES.map((name) => join(folder, name)));
  const texts = await Promise.all(places.map((path) => tree.read(path)));
  return Object.assign({}, ...texts.reverse().map((text) => parseEnv(text ?? "")));
}

function variables({ said, tests }: Failure, examples: NodeJS.Dict<string>): Cure[] {
  const found = UNSET.flatMap((pattern) => [...said.matchAll(pattern)].map(([, name = ""]) => name));
  const names = [...new Set(found)].filter((name) => !Object.hasOwn(tests.env ?? {}, name));
  if (names.length === 0) return [];
  const env = Object.fromEntries(names.map((name) => [name, examples[name] || likelyValue(name)]));
  return [{ what: `a value for ${names.join(", ")}`, tests: { ...tests, env: { ...tests.env, ...env } } }];
}

function likelyValue(name: string): string {
  const isAddress = /_(URL|URI|DSN)$/.test(name);
  const server = /REDIS|VALKEY/.test(name) ? "redis" : /DATABASE|POSTGRES|(^|_)(DB|PG)/.test(name) ? "postgres" : null;
  if (isAddress && server === "postgres") return "postgres://postgres:postgres@localhost:5432/postgres";
  if (isAddress) return server ? "redis://localhost:6379" : "http://localhost";
  if (/PORT$/.test(name)) return String(SERVERS.find((each) => each.name === server)?.port ?? 8080);
  if (/HOST$/.test(name)) return "localhost";
  return /_(DIR|DIRECTORY|FOLDER)$/.test(name) ? "/tmp" : "test";
}

/** The path in an error may be a file's or the folder's own. SQLite names none, so there the ignored folders are tried. */
async function folders({ tree, root, said, tests }: Failure): Promise<Cure[]> {
  const paths = ABSENT.flatMap((pattern) => [...said.matchAll(pattern)]).flatMap(({ groups: { path = "" } = {} }) => {
    if (path.startsWith("/") && !CHECKOUT.test(path)) return [];
    return relative("/top", path.startsWith("/") ? path.replace(CHECKOUT, "/top") : resolve("/top", root, path));
  });
  const ignored = /unable to open database|SQLITE_CANTOPEN/i.test(said)
    ? await tree.read(join(root, ".gitignore"))
    : "";
  const forData = (ignored?.match(/(?<=^\/?)(data|db|var|tmp|instance|storage)(?=(\/\*?)?\r?$)/gm) ?? []).map((name) =>
    join(root, name),
  );
  const isAbsent = (folder: string): boolean =>
    !folder.startsWith("..") && !tree.files.has(folder) && !tree.files.keys().some((path) => isInside(folder, path));
  const guesses = [[...paths.map(dirname), ...forData], paths.filter((path) => !/\.\w+$/.test(path))];
  return guesses.flatMap((guess) => {
    const made = [...new Set(guess)].filter(isAbsent).map((folder) => relative(`/${root}`, `/${folder}`));
    const command = `mkdir -p ${made.map((folder) => quote(folder.replace(/^-/, "./-"))).join(" ")}`;
    return made.length > 0 ? { what: `the folder ${made.join(", ")}`, tests: withBefore(tests, command) } : [];
  });
}

async function build({ tree, root, said, tests }: Failure): Promise<Cure[]> {
  const lacksOutput = /(Cannot find|Failed to (resolve|load)|ENOENT).*\/(dist|build|lib|out)\//.test(said);
  const hasScript = lacksOutput && /"build"\s*:/.test((await tree.read(join(root, "package.json"))) ?? "");
  const isNew = !tests.before?.includes("npm run build");
  return hasScript && isNew ? [{ what: "a build first", tests: withBefore(tests, "npm run build") }] : [];
}
