import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { XMLBuilder, XMLParser } from "fast-xml-parser";
import * as z from "zod";
import type { Mirror, Registries } from "../ecosystem.ts";
import { toolHomes } from "./toolchain.ts";

const HOSTS = ["repo.maven.apache.org", "repo1.maven.org"];

/** An empty element is parsed as an empty string. */
const optional = <Shape extends z.ZodType>(shape: Shape) =>
  z.preprocess((value) => value || undefined, shape.optional());

const MirrorEntry = z.object({ id: z.string(), mirrorOf: z.string(), url: z.string(), blocked: z.string().optional() });
const Server = z.object({ id: z.string(), username: z.string().optional(), password: z.string().default("") });
const Settings = z.object({
  mirrors: optional(z.object({ mirror: z.array(MirrorEntry) })),
  servers: optional(z.object({ server: z.array(Server) })),
});

/** The mirrors in the operator's settings.xml, then those in Maven's own. */
export async function mavenRegistries(env: NodeJS.ProcessEnv): Promise<Registries> {
  const homes = await toolHomes(env);
  const folders = [join(env.HOME ?? "/", ".m2"), ...(homes ? [join(homes.maven, "conf")] : [])];
  const settings = await Promise.all(folders.map((folder) => settingsIn(folder, env)));
  const servers = settings.flatMap((each) => each?.servers?.server ?? []);
  const entries = settings.flatMap((each) => each?.mirrors?.mirror ?? []);
  const mirrors = entries
    .filter(({ blocked, url }) => blocked !== "true" && /^https?:/.test(url))
    .map(({ id, mirrorOf, url }, index): Mirror => {
      const { username, password } = servers.find((server) => server.id === id) ?? {};
      return {
        url,
        authorization: username && `Basic ${Buffer.from(`${username}:${password}`).toString("base64")}`,
        env: (localUrl) => ({
          [`ASSAY_MAVEN_MIRROR_${index}`]: new XMLBuilder().build({ mirror: { id, mirrorOf, url: localUrl } }),
        }),
      };
    });
  return { hosts: HOSTS, mirrors };
}

async function settingsIn(folder: string, env: NodeJS.ProcessEnv): Promise<z.infer<typeof Settings> | undefined> {
  const parser = new XMLParser({
    parseTagValue: false,
    isArray: (name) => name === "mirror" || name === "server",
    tagValueProcessor: (_name, value) => value.replace(/\$\{env\.(\w+)\}/g, (_, key: string) => env[key] ?? ""),
  });
  const text = await readFile(join(folder, "settings.xml"), "utf8").catch(() => "");
  return optional(Settings).parse(parser.parse(text).settings);
}
