import { once } from "node:events";
import { request } from "node:http";
import { expect, test } from "vitest";
import { startProxy } from "../../sandbox/network/proxy.ts";
import { serve } from "./registry.ts";

async function send({ socket }, method, path) {
  const sent = request({ socketPath: socket, method, path, agent: false }).end();
  const [answer, tunnel] = await once(sent, method === "CONNECT" ? "connect" : "response");
  (tunnel ?? answer).destroy();
  return answer.statusCode;
}

test("tunnels only to listed hosts", async () => {
  const [listed, added, unlisted] = await Promise.all([serve(), serve(), serve()]);
  await using proxy = await startProxy(
    [{ hosts: [listed.host], mirrors: [] }],
    { ASSAY_REGISTRY_HOSTS: added.host },
    3128,
  );
  const answers = await Promise.all([listed, added, unlisted].map(({ host }) => send(proxy, "CONNECT", host)));
  expect(answers).toEqual([200, 200, 403]);
  expect(await send(proxy, "GET", `http://${unlisted.host}/`)).toBe(403);
  expect([...proxy.refusedHosts]).toEqual([unlisted.host]);
});

test("only reads from a mirror, and only beneath its address", async () => {
  const seen = [];
  const { host } = await serve(({ url, headers }, response) =>
    response.end(String(seen.push([url, headers.authorization]))),
  );
  const mirror = { url: `http://ann:sample@${host}/npm`, env: (url) => ({ MIRROR: url }) };
  await using proxy = await startProxy([{ hosts: [], mirrors: [mirror] }], {}, 3128);
  expect(proxy.env.MIRROR).toBe("http://127.0.0.1:3128/mirror/0/");
  expect(await send(proxy, "GET", "/mirror/0/@scope%2fname")).toBe(200);
  expect(await send(proxy, "PUT", "/mirror/0/name")).toBe(403);
  expect(await send(proxy, "GET", "/mirror/0/../admin")).toBe(403);
  expect(await send(proxy, "GET", "/mirror/0/..%2Fadmin")).toBe(403);
  expect(seen).toEqual([["/npm/@scope%2fname", `Basic ${btoa("ann:sample")}`]]);
});

test("goes through the operator's own proxy", async () => {
  const [registry, upstream] = await Promise.all([serve(), serve()]);
  const asked = [];
  upstream.server.on("connect", ({ url }, client) => asked.push(url) && client.end("HTTP/1.1 200 OK\r\n\r\n"));
  await using proxy = await startProxy(
    [{ hosts: [registry.host], mirrors: [] }],
    { HTTPS_PROXY: `http://${upstream.host}` },
    3128,
  );
  expect(await send(proxy, "CONNECT", registry.host)).toBe(200);
  expect(asked).toEqual([registry.host]);
});
