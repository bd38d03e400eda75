import { join } from "node:path/posix";
import type { Service } from "../../../gate/schema/policy.ts";
import { at, listOf, readDocument, stringsOf, tableOf } from "../../../gate/syntax/documents.ts";
import { unquote } from "../../ecosystems/shell.ts";
import type { TreeView } from "../../tree-view.ts";
import { valuesOf } from "../tasks/task.ts";
import type { CiStep } from "../workflows.ts";
import type { LinuxJob, StepCall, Variables } from "./jobs.ts";

/** A server that a job starts. */
export interface Server {
  kind: string;
  /** The name by which a job in a container reaches it. */
  host?: string;
  env: Variables;
  /** As Docker writes them. */
  ports: string[];
}

export interface Needs {
  services: (Service & Pick<Server, "host">)[];
  /** Those that the sandbox does not have. */
  lacking: Server[];
}

const KINDS = Object.entries({
  postgres: /postg(res|is)|pgvector|timescale|pgsql/i,
  valkey: /valkey/i,
  redis: /redis/i,
  mysql: /mysql|mariadb/i,
  mssql: /mssql|sqlserver/i,
  oracle: /oracle(?!.?jdk)/i,
  cockroach: /cockroach/i,
  sqlite: /sqlite/i,
  mongo: /mongo/i,
  elastic: /elastic|opensearch/i,
  rabbit: /rabbit|amqp/i,
  memcache: /memcache/i,
});
export const SQL_DATABASES = ["postgres", "mysql", "mssql", "oracle", "cockroach", "sqlite"];
const USUAL_PORTS = { postgres: 5432, redis: 6379, valkey: 6379 };
const COMPOSE_FILES = ["compose.yaml", "compose.yml", "docker-compose.yaml", "docker-compose.yml"];

export const kindIn = (text: string): string | undefined => KINDS.find(([, pattern]) => pattern.test(text))?.[0];
const isSupplied = (kind: string): kind is keyof typeof USUAL_PORTS => Object.hasOwn(USUAL_PORTS, kind);

function container(image: string, rest: Omit<Server, "kind">): Server[] {
  const name = image.replace(/:[^/]*$/, "").replace(/.*\//, "");
  return image ? [{ kind: kindIn(image) ?? name, ...rest }] : [];
}

const pairsOf = (list: string[]): Variables =>
  Object.fromEntries(list.map((each) => [each.replace(/=.*/s, ""), each.replace(/^[^=]*=?/, "")]));

function startedByAction({ uses = "", with: inputs }: CiStep): Server[] {
  const kind = kindIn(uses.replace(/^[^/]*/, ""));
  if (!kind) return [];
  const input = (name: RegExp): string => Object.entries(inputs).find(([key]) => name.test(key))?.[1] ?? "";
  const env = {
    POSTGRES_USER: input(/user(name)?$/i),
    POSTGRES_PASSWORD: input(/password$/i),
    POSTGRES_DB: input(/(db|database)$/i),
  };
  return [{ kind, env, ports: [`${input(/port$/i)}:`] }];
}

async function composed(tree: TreeView, folder: string, args: string[]): Promise<Server[]> {
  const up = args.findIndex((arg) => ["up", "start"].includes(arg));
  if (up < 0) return [];
  const given = valuesOf(args.slice(0, up), /^(-f|--file)$/);
  const paths = (given.length > 0 ? given : COMPOSE_FILES).map((name) => join(folder, name));
  const texts = await Promise.all(paths.map((path) => tree.read(path)));
  const all = texts.flatMap((text) => {
    const filled = (text ?? "").replace(/\$\{\w+:?-([^{}]*)\}/g, "$1");
    return Object.entries(tableOf(at(readDocument("yaml", filled), "services")));
  });
  const asked = all.filter(([name]) => args.slice(up).includes(name));
  return (asked.length > 0 ? asked : all.filter(([, each]) => !at(each, "profiles"))).flatMap(([host, service]) => {
    const { image, environment, ports } = tableOf(service);
    const table = Object.entries(tableOf(environment)).map(([name, value]) => `${name}=${value}`);
    const env = pairsOf([...table, ...stringsOf(environment)]);
    return container(stringsOf(image)[0] ?? "", { host, env, ports: listOf(ports).map(String) });
  });
}

async function startedByCall(tree: TreeView, { words, folder }: StepCall): Promise<Server[]> {
  const plain = words.map(unquote);
  const [program = "", ...args] = plain.slice(plain[0] === "sudo" ? 1 : 0);
  if (program === "docker-compose" || (program === "docker" && args[0] === "compose"))
    return composed(tree, folder, args);
  if (program === "docker" && args[0] === "run") {
    const image = args.find(
      (arg, index) => kindIn(arg) && !/^-|=/.test(arg) && !/^(--name|-v)$/.test(args[index - 1] ?? ""),
    );
    const env = pairsOf(valuesOf(args, /^(-e|--env)$/));
    return container(image ?? "", { env, ports: valuesOf(args, /^(-p|--publish)$/) });
  }
  const isServer = /^(redis|valkey)-server$/.test(program) && !args.includes("--version");
  const starts = /^(systemctl|service|pg_ctl(cluster)?)$/.test(program) && args.some((arg) => /^(re)?start$/.test(arg));
  // Debian starts a server when it installs it.
  const installed = /^apt(-get)?$/.test(program) ? args.filter((arg) => /^(redis|valkey)(-server)?$/.test(arg)) : [];
  const names = isServer || starts ? [plain.join(" ").replace("pg_ctl", "postgres")] : installed;
  const ports = valuesOf(args, /^--port$/).map((port) => `${port}:`);
  return names.flatMap((name) => kindIn(name) ?? []).map((kind) => ({ kind, env: {}, ports }));
}

/** What the server's own settings leave open is taken from the address that the tests are given. */
function serviceOf(name: Service["name"], { env, ports }: Server, variables: Variables): Service {
  const published = Number(/(\d+):\d*(\/tcp)?$/.exec(ports[0] ?? "")?.[1]);
  const port = published >= 1024 && published <= 65535 ? { port: published } : {};
  if (name !== "postgres") return { name, ...port };
  const address = Object.values(variables).find((value) => /^postg[\w+]*:\/\//.test(value));
  const url = URL.parse(address ?? "");
  const known = {
    user: env.POSTGRES_USER || env.POSTGRESQL_USERNAME || url?.username,
    password: env.POSTGRES_PASSWORD || env.POSTGRESQL_PASSWORD || url?.password,
    database: env.POSTGRES_DB || env.POSTGRESQL_DATABASE || url?.pathname.slice(1),
  };
  const plain = Object.entries(known).filter(([, value]) => value && !value.includes("$"));
  return { name, ...port, ...Object.fromEntries(plain) };
}

/** The servers that a job has started by the time of a call. */
export async function needsOf(tree: TreeView, job: LinuxJob, call: StepCall): Promise<Needs> {
  const earlier = job.calls.slice(0, job.calls.indexOf(call));
  const started = [
    ...Object.entries(job.services).flatMap(([host, { image, ...rest }]) => container(image, { ...rest, host })),
    ...job.steps.slice(0, job.steps.indexOf(call.step)).flatMap(startedByAction),
    ...(await Promise.all(earlier.map((each) => startedByCall(tree, each)))).flat(),
  ];
  // A job may start every database for each row, which then uses one.
  const variant = [...Object.values(job.matrix), ...call.through.map(({ name = "" }) => name)]
    .map(kindIn)
    .find((kind) => kind && SQL_DATABASES.includes(kind));
  const used = started.filter(({ kind }) => !variant || kind === variant || !SQL_DATABASES.includes(kind));
  if (variant && !used.some(({ kind }) => kind === variant)) used.push({ kind: variant, env: {}, ports: [] });
  const byPort = new Map<number, Needs["services"][number]>();
  for (const server of used) {
    if (!isSupplied(server.kind)) continue;
    const service = serviceOf(server.kind, server, call.env);
    const port = service.port ?? USUAL_PORTS[server.kind];
    if (!byPort.has(port)) byPort.set(port, { ...service, ...(server.host && { host: server.host }) });
  }
  return {
    services: [...byPort.values()],
    lacking: used.filter(({ kind }) => !isSupplied(kind) && kind !== "sqlite"),
  };
}
