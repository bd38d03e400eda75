import { simpleGit } from "simple-git";
import { GIT_ENVIRONMENT } from "./command.ts";

export interface FetchRequest {
  url: string;
  token?: string;
  /** Refspecs or commit ids. */
  refs: string[];
}

const NETWORK_SETTINGS = /^((https?|no)_proxy|GIT_SSL_CA(INFO|PATH)|SSL_CERT_(FILE|DIR))$/i;
const SILENCE_MS = 5 * 60_000;

/** The token travels in the environment, so it is in no URL, file, process list or error. */
export async function fetchInto(directory: string, { url, token, refs }: FetchRequest): Promise<void> {
  const credentials = Buffer.from(`x-access-token:${token}`).toString("base64");
  const env = {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => NETWORK_SETTINGS.test(name))),
    ...GIT_ENVIRONMENT,
    GIT_DIR: directory,
    GIT_ALLOW_PROTOCOL: "https:http",
    ...(token && {
      GIT_CONFIG_COUNT: "1",
      GIT_CONFIG_KEY_0: "http.extraHeader",
      GIT_CONFIG_VALUE_0: `Authorization: Basic ${credentials}`,
    }),
  };
  const allowed = { allowEnvironment: Object.keys(env), allowConfig: ["http.extraHeader"] };
  await simpleGit({ baseDir: directory, strict: true, timeout: { block: SILENCE_MS }, ...allowed })
    .env(env)
    .raw(["fetch", "--no-tags", "--no-write-fetch-head", "--no-recurse-submodules", "--", url, ...refs]);
}
