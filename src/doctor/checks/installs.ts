import { join } from "node:path";
import { LayerCache } from "../../../sandbox/dependencies/cache.ts";
import { limitsFrom } from "../../../sandbox/limits.ts";
import { count } from "../../report/wording.ts";
import { type Check, ok, wrong } from "../check.ts";

export const installs: Check = {
  name: "cached installs",
  cure: "Let this user read cache/dependencies in the data directory, or remove that folder.",
  async observe({ dataDirectory, env }) {
    const cache = new LayerCache(join(dataDirectory, "cache", "dependencies"), limitsFrom(env).ASSAY_CACHE_MB);
    const { whole, damaged } = await cache.survey();
    if (damaged.length === 0) return ok(whole === 0 ? "none yet" : `${count(whole, "install")}, intact`);
    const cure = "The next check that needs one installs it again. To be rid of it now, remove its folder.";
    return wrong(`damaged, with files deleted or changed since the install: ${damaged.join(", ")}`, cure);
  },
};
