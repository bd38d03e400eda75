import { generateKeyPairSync, randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";

const APP_ID = 1;
const AS_THE_APP = { user: { login: "assay[bot]", type: "Bot" }, performed_via_github_app: { id: APP_ID } };
const COMMENTS = /^\/repos\/(?<repository>[^/]+\/[^/]+)\/issues\/(?<issue>\d+)\/comments$/;

/** The least of GitHub that a command needs, for any number of repositories. Everybody is a writer. */
export async function startGitHub() {
  /** By "owner/name#issue". */
  const comments = new Map<string, { id: number; body: string }[]>();
  const byId: { body: string }[] = [];

  function answer(method: string, path: string, body: string): unknown {
    if (path.endsWith("/access_tokens")) return { token: "load" };
    if (path.endsWith("/permission")) return { permission: "write" };
    if (path === "/app") return { id: APP_ID };
    if (path === "/app/hook/deliveries") return [];
    if (method === "PATCH") return Object.assign(byId[Number(path.split("/").at(-1))] ?? {}, JSON.parse(body));
    const place = COMMENTS.exec(path)?.groups;
    if (!place) return undefined;
    const issue = `${place.repository}#${place.issue}`;
    if (method === "GET") return comments.get(issue) ?? [];
    const comment = { id: byId.length, body: JSON.parse(body).body, ...AS_THE_APP };
    byId.push(comment);
    comments.set(issue, [...(comments.get(issue) ?? []), comment]);
    return comment;
  }

  const server = createServer(async (request, response) => {
    const path = request.url?.replace("/api/v3", "").split("?")[0] ?? "";
    // A killed worker can leave a request half sent.
    const body = await text(request).catch(() => null);
    if (body === null) return;
    const found = answer(request.method ?? "", path, body);
    response.writeHead(found ? 200 : 404, { "content-type": "application/json" });
    response.end(JSON.stringify(found ?? { message: "Not Found" }));
  });
  server.keepAliveTimeout = 60_000;
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
  const env = {
    APP_ID: String(APP_ID),
    PRIVATE_KEY: privateKey.export({ type: "pkcs8", format: "pem" }).toString(),
    WEBHOOK_SECRET: randomBytes(16).toString("hex"),
    GHE_HOST: `127.0.0.1:${(server.address() as AddressInfo).port}`,
    GHE_PROTOCOL: "http",
  };
  return { env, comments, stop: () => server.close().closeAllConnections() };
}
