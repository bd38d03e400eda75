import type { RequestListener } from "node:http";
import type { Logger } from "pino";
import type { Services } from "../github/services.ts";
import type { SignInSettings } from "../github/sign-in.ts";
import type { Readiness } from "../operations/readiness.ts";
import { gitHubEntrance } from "./access/github.ts";
import { pagesOf, type Site } from "./app.ts";

interface Server extends Pick<Site, "trail" | "dataDirectory" | "env"> {
  services: Services;
  readiness: Readiness;
  log: Logger;
}

/** The pages as `assay serve` has them. */
export function servedPages(signIn: SignInSettings, { services, readiness, log, ...sources }: Server): RequestListener {
  return pagesOf({
    ...sources,
    entrance: gitHubEntrance(signIn, services),
    services: async () =>
      Object.entries((await readiness.report()).services).map(([name, health]) => ({ name, ...health })),
    onError: (err) => log.error({ err }, "A page failed"),
  });
}
