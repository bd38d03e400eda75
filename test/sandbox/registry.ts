import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { scratchFolder } from "../support/repository.ts";

/** A loopback server that ends with the test. */
export async function serve(handler) {
  const server = createServer(handler);
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { server, host: `127.0.0.1:${server.address().port}` };
}

/** An npm mirror that needs a login, and the operator's settings for it. Each package exports its version. */
export async function privateRegistry(setting = "registry") {
  const token = ["sample", "login"].join("-");
  const downloads = [];
  const { host } = await serve(({ url, headers }, response) => {
    if (headers.authorization !== `Bearer ${token}`) return response.writeHead(401).end();
    const [, , name, file] = url.split("/").map(decodeURIComponent);
    if (file) {
      downloads.push(`${name}@${file.replace(".tgz", "")}`);
      return response.end(tarball(name, file.replace(".tgz", "")));
    }
    const release = (version) => [
      version,
      { name, version, dist: { tarball: `http://${host}/npm/${encodeURIComponent(name)}/${version}.tgz` } },
    ];
    const versions = Object.fromEntries(["1.0.0", "2.0.0"].map(release));
    response
      .setHeader("content-type", "application/json")
      .end(JSON.stringify({ name, versions, "dist-tags": { latest: "2.0.0" } }));
  });
  const npmrc = join(scratchFolder(), "npmrc");
  writeFileSync(npmrc, `${setting} = http://${host}/npm/\r\n//${host}/:_authToken=\${SAMPLE_LOGIN}\r\n`);
  return { token, downloads, env: { npm_config_userconfig: npmrc, npm_config_registry: "", SAMPLE_LOGIN: token } };
}

function tarball(name, version) {
  const folder = scratchFolder();
  mkdirSync(join(folder, "package"));
  writeFileSync(join(folder, "package/package.json"), JSON.stringify({ name, version }));
  writeFileSync(join(folder, "package/index.js"), `module.exports = "${version}";`);
  return execFileSync("tar", ["-cz", "-C", folder, "package"]);
}
