import type { Octokit } from "@octokit/rest";
import * as z from "zod";
import { Access } from "../../github/access.ts";
import { readSettings } from "../../github/settings.ts";
import { count } from "../../report/wording.ts";
import { absent, type Check, type Observation, ok, wrong } from "../check.ts";
import { Grant, missingFrom, neededGrant } from "../manifest.ts";

const CREDENTIALS = ["APP_ID", "PRIVATE_KEY", "PRIVATE_KEY_PATH", "WEBHOOK_SECRET"];
const PAGE = 100;

const Installation = Grant.extend({
  id: z.int(),
  account: z.object({ login: z.string().optional() }).nullish(),
  suspended_at: z.string().nullish(),
});
type Installation = z.infer<typeof Installation>;

const Webhook = z.object({ url: z.string().nullish(), secret: z.string().nullish(), content_type: z.string() });
const Delivery = z.object({ status: z.string(), status_code: z.int() });

function askingGitHub(name: string, observe: (api: Octokit["rest"]) => Promise<Observation>): Check {
  return {
    name,
    cure: "Check the App's variables (docs/operating.md). On a 401, the key is not this App's, or the clock is wrong.",
    async observe({ env }) {
      if (!CREDENTIALS.some((variable) => env[variable]?.trim())) {
        return absent("no App", "Only `assay serve` needs one (docs/deploying.md).");
      }
      return observe(await new Access(readSettings(env).credentials).asApp());
    },
  };
}

export const app = askingGitHub("App", async (api) => {
  const missing = missingFrom(Grant.parse((await api.apps.getAuthenticated()).data), neededGrant());
  return missing.length > 0
    ? wrong(`it lacks ${missing.join(", ")}`, 'Add them under "Permissions & events" in the App\'s settings.')
    : ok("GitHub takes its key, and it has the permissions and events in app.yml");
});

export const webhook = askingGitHub("webhook", async (api) => {
  const { url, secret, content_type: format } = Webhook.parse((await api.apps.getWebhookConfigForApp()).data);
  const cure = "In the App's settings, give the webhook its URL (ending in WEBHOOK_PATH) and WEBHOOK_SECRET's value.";
  if (!url || !secret) return wrong(`it has no ${url ? "secret" : "URL"}`, cure);
  if (format !== "json") return wrong(`it sends ${format}`, "Set its content type to JSON.");
  const [newest] = z.array(Delivery).parse((await api.apps.listWebhookDeliveries({ per_page: 1 })).data);
  if (!newest) return ok(`${url} has had no delivery yet`);
  // Any other failure may only mean that Assay is not started yet.
  const wasRefused = newest.status_code >= 400 && newest.status_code < 500;
  const detail = `the newest delivery to ${url}: ${newest.status}`;
  return wasRefused ? wrong(detail, `${cure} Then redeliver it.`) : ok(detail);
});

export const installations = askingGitHub("installations", async (api) => {
  const found = await allInstallations(api);
  if (found.length === 0) return absent("none", 'Choose "Install App" in the App\'s settings.');
  const needed = neededGrant();
  const faults = found.flatMap((installation) => faultOf(installation, needed) ?? []);
  return faults.length > 0
    ? wrong(faults.join("\n"), "The account's owner must accept the App's new permissions, or lift the suspension.")
    : ok(`${count(found.length, "installation")}, with all that app.yml asks for`);
});

async function allInstallations(api: Octokit["rest"], page = 1): Promise<Installation[]> {
  const found = z.array(Installation).parse((await api.apps.listInstallations({ per_page: PAGE, page })).data);
  return found.length < PAGE ? found : [...found, ...(await allInstallations(api, page + 1))];
}

function faultOf(installation: Installation, needed: Grant): string | null {
  const name = installation.account?.login ?? `installation ${installation.id}`;
  if (installation.suspended_at) return `${name} is suspended`;
  const missing = missingFrom(installation, needed);
  return missing.length > 0 ? `${name} lacks ${missing.join(", ")}` : null;
}
