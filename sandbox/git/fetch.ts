import { simpleGit } from "simple-git";
import { GIT_ENVIRONMENT } from "./command.ts";

export interface FetchRequest {
  url: string;
  token?: string;
  /** Refspecs or commit ids. */
  refs: string[];
  /** Without it, whole histories and the tags are fetched. */
  depth?: number;
}

export const authorization = (token: string): string =>
  `Basic ${Buffer.from(`x-access-token:${token}`).toString("base64")}`;

const NETWORK_SETTINGS = /^((https?|no)_proxy|GIT_SSL_CA(INFO|PATH)|SSL_CERT_(FILE|DIR))$/i;
const SILENCE_MS = 5 * 60_000;

/** The token travels in the environment, so it is in no URL, file, process list or error. */
export async function fetchInto(directory: string, { url, token, refs, depth }: FetchRequest): Promise<void> {
  const env = {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => NETWORK_SETTINGS.test(name))),
    ...GIT_ENVIRONMENT,
    GIT_DIR: directory,
    GIT_ALLOW_PROTOCOL: "https:http",
    ...(token && {
      GIT_CONFIG_COUNT: "2",
      GIT_CONFIG_KEY_0: "http.extraHeader",
      GIT_CONFIG_VALUE_0: `Authorization: ${authorization(token)}`,
      // Git would send the header on to wherever it was redirected.
      GIT_CONFIG_KEY_1: "http.followRedirects",
      GIT_CONFIG_VALUE_1: "false",
    }),
  };
  const allowed = { allowEnvironment: Object.keys(env), allowConfig: ["http.extraHeader", "http.followRedirects"] };
  const what = depth ? [`--depth=${depth}`, "--", url] : ["--prune", "--", url, "+refs/tags/*:refs/tags/*"];
  await simpleGit({ baseDir: directory, strict: true, timeout: { block: SILENCE_MS }, ...allowed })
    .env(env)
    .raw(["fetch", "--no-tags", "--no-write-fetch-head", "--no-recurse-submodules", ...what, ...refs]);
}
