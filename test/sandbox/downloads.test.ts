import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { Downloads, isRelease } from "../../sandbox/network/downloads.ts";
import { startProxy } from "../../sandbox/network/proxy.ts";
import { scratchFolder } from "../support/repository.ts";
import { serve } from "./registry.ts";

/** Each call of `get` is another install's, through a proxy of its own. */
async function mirrored(handler, megabytes = 1) {
  const [folder, seen] = [scratchFolder(), []];
  const downloads = new Downloads(folder, megabytes);
  const { host } = await serve((request, response) => seen.push(request.url) && handler(request, response));
  const get = async (path, { login = "ann", headers } = {}) => {
    const mirror = { url: `http://${login}:sample@${host}/`, env: (url) => ({ MIRROR: url }) };
    await using proxy = await startProxy([{ hosts: [], mirrors: [mirror] }], {}, null, downloads);
    return await (await fetch(proxy.env.MIRROR + path, { headers })).text();
  };
  return { get, seen, folder };
}

test("a release is fetched once for each login, and an index every time", async () => {
  const { get, seen } = await mirrored(({ headers }, response) => response.end(atob(headers.authorization.slice(6))));
  expect([await get("a-1.0.0.tgz"), await get("a-1.0.0.tgz")]).toEqual(["ann:sample", "ann:sample"]);
  expect(await get("a-1.0.0.tgz", { login: "bob" })).toBe("bob:sample");
  await get("a");
  await get("a");
  expect(seen).toEqual(["/a-1.0.0.tgz", "/a-1.0.0.tgz", "/a", "/a"]);
});

test("one install's headers cannot choose what the next one gets", async () => {
  const { get } = await mirrored(({ headers }, response) => response.end(`${headers.accept} ${headers.range}`));
  await get("a-1.0.0.tgz", { headers: { accept: "text/plain", range: "bytes=0-1" } });
  expect(await get("a-1.0.0.tgz")).toBe("*/* undefined");
});

test.each([
  ["an error", (response) => response.writeHead(404).end("none")],
  ["a login page", (response) => response.setHeader("content-type", "text/html").end("Sign in")],
  ["what the mirror forbids to store", (response) => response.setHeader("cache-control", "no-store").end("a")],
  ["half a download", (response) => response.setHeader("content-length", 9).write("a", () => response.destroy())],
])("%s is not kept", async (_, answer) => {
  const { get, seen } = await mirrored((_, response) => (seen.length === 1 ? answer(response) : response.end("whole")));
  await get("a-1.0.0.tgz").catch(() => {});
  expect(await get("a-1.0.0.tgz")).toBe("whole");
});

test("the cache stays within its size", async () => {
  const { get, folder } = await mirrored((_, response) => response.end("a".repeat(400_000)));
  for (const version of [1, 2, 3, 4]) expect(await get(`a-${version}.0.0.tgz`)).toHaveLength(400_000);
  expect(readdirSync(folder)).toHaveLength(2);
});

test("only the files of a release count as unchanging", () => {
  const releases = [
    "a.invalid/b/@v/v1.2.3.zip",
    "a/-/a-1.0.0.tgz",
    "a-1.0-py3-none-any.whl",
    "crates/a/1.0.0/download",
    "a/1.0/a-1.0.jar",
  ];
  const others = [
    "a.invalid/b/@v/list",
    "a.invalid/b/@v/main.zip",
    "simple/a/",
    "a/maven-metadata.xml",
    "a/1.0-SNAPSHOT/a-1.0-1.jar",
    "a?b=a-1.0.tgz",
  ];
  expect([...releases, ...others].filter(isRelease)).toEqual(releases);
});
