import { readFile } from "node:fs/promises";
import { join } from "node:path";
import * as z from "zod";
import type { Mirror, Registries } from "../ecosystem.ts";
import { cargoHome } from "./toolchain.ts";

const HOSTS = ["index.crates.io", "static.crates.io"];

const Entry = z.object({ "replace-with": z.string(), registry: z.string(), index: z.string(), token: z.string() });
const entries = z.record(z.string(), Entry.partial()).catch({});
const Settings = z.object({ source: entries, registries: entries });

export async function cargoRegistries(env: NodeJS.ProcessEnv): Promise<Registries> {
  const [config, credentials] = await Promise.all([settingsIn(env, "config"), settingsIn(env, "credentials")]);
  const name = config.source["crates-io"]?.["replace-with"] ?? "";
  const variable = (key: string) => env[`CARGO_REGISTRIES_${name.toUpperCase().replaceAll("-", "_")}_${key}`];
  const index = config.source[name]?.registry ?? variable("INDEX") ?? config.registries[name]?.index;
  const token = variable("TOKEN") ?? credentials.registries[name]?.token ?? config.registries[name]?.token;
  return { hosts: HOSTS, mirrors: index?.startsWith("sparse+") ? [mirrorOf(index, token)] : [] };
}

/** Repository managers keep the downloads beside a folder named index. */
function mirrorOf(index: string, authorization: string | undefined): Mirror {
  const address = index.replace(/^sparse\+/, "").replace(/\/?$/, "/");
  const url = address.replace(/(?<=[^/]\/)index\/$/, "");
  const env = (localUrl: string) => ({ ASSAY_CARGO_MIRROR: `sparse+${localUrl}${address.slice(url.length)}` });
  return { url, authorization, env };
}

async function settingsIn(env: NodeJS.ProcessEnv, name: string): Promise<z.infer<typeof Settings>> {
  const read = (file: string) => readFile(join(cargoHome(env), file), "utf8").catch(() => null);
  const { parse } = await import("smol-toml");
  return Settings.parse(parse(((await read(name)) ?? (await read(`${name}.toml`)) ?? "").trim()));
}
