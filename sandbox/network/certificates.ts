import { existsSync } from "node:fs";

const VARIABLES = [
  ["SSL_CERT_FILE", "SSL_CERT_DIR", "NODE_EXTRA_CA_CERTS", "CURL_CA_BUNDLE", "GIT_SSL_CAINFO"],
  ["REQUESTS_CA_BUNDLE", "PIP_CERT", "CARGO_HTTP_CAINFO"],
].flat();

/** The operator's certificate authorities, which installs must trust too. Each value is a path. */
export function certificateSettings(env: NodeJS.ProcessEnv): Record<string, string> {
  const settings = VARIABLES.map((name) => [name, env[name] ?? ""] as const);
  return Object.fromEntries(settings.filter(([, path]) => path.startsWith("/") && existsSync(path)));
}
