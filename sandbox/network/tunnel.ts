import { once } from "node:events";
import { request as httpRequest } from "node:http";
import { request as httpsRequest } from "node:https";
import { connect, type LookupFunction, type Socket } from "node:net";
import { loginIn } from "./mirror.ts";

interface Dialling {
  lookup: LookupFunction;
  signal: AbortSignal;
}

/** Connects to `host:port`, through the operator's own proxy where there is one. */
export async function openTunnel(authority: string, env: NodeJS.ProcessEnv, dialling: Dialling): Promise<Socket> {
  const { hostname, port } = new URL(`https://${authority}`);
  const upstream = env.https_proxy || env.HTTPS_PROXY;
  if (upstream && !bypassesProxy(hostname, env)) return tunnelThrough(new URL(upstream), authority, dialling);
  const socket = connect({ host: hostname, port: Number(port || 443), ...dialling });
  await once(socket, "connect");
  return socket;
}

function bypassesProxy(hostname: string, env: NodeJS.ProcessEnv): boolean {
  const domains = (env.no_proxy || env.NO_PROXY || "").split(",").map((entry) => entry.trim().replace(/^\*?\./, ""));
  return domains.some((domain) => domain === "*" || `.${hostname}`.endsWith(`.${domain}`));
}

async function tunnelThrough(proxy: URL, authority: string, dialling: Dialling): Promise<Socket> {
  const login = loginIn(proxy);
  const send = proxy.protocol === "https:" ? httpsRequest : httpRequest;
  const headers = { host: authority, ...(login && { "proxy-authorization": login }) };
  const [answer, socket] = await once(
    send(proxy.origin, { method: "CONNECT", path: authority, headers, ...dialling }).end(),
    "connect",
  );
  if (answer.statusCode === 200) return socket;
  socket.destroy();
  throw new Error(`The upstream proxy answered ${answer.statusCode}.`);
}
