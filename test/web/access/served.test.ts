import { globSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { Refusal } from "../../../demo/github/http.ts";
import { REPOSITORY_ID } from "../../../demo/github/tokens.ts";
import { readSettings } from "../../../src/github/settings.ts";
import { openTrail } from "../../../src/trail/open.ts";
import { startApp } from "../../support/app.ts";
import { csrfIn, startPages } from "../../support/pages.ts";
import { HELD, startPulls } from "../../support/pulls.ts";

const VERBS = ["approve", "redraft", "decline", "retry", "stop"];

async function held() {
  const app = await startPages({}, startPulls);
  app.project.roles.set("author", "write").set("stranger", "none");
  const pull = await app.propose("author", HELD, { head: "claude/notes" });
  return { app, pull, path: `/tasks/pull-${REPOSITORY_ID}-${pull.number}`, digest: app.digest(pull) };
}

function skipAhead(milliseconds) {
  const [date, clock] = [Date.now.bind(Date), performance.now.bind(performance)];
  vi.spyOn(Date, "now").mockImplementation(() => date() + milliseconds);
  vi.spyOn(performance, "now").mockImplementation(() => clock() + milliseconds);
  onTestFinished(() => vi.restoreAllMocks());
}

test("without access every route answers as for a missing task, and a local task is served to nobody", async () => {
  const { app, pull, path, digest } = await held();
  const everyRoute = (person) =>
    Promise.all([
      ...["/", "/overview", "/counterproof", path].map((page) => person.get(page)),
      ...["/counterproof", ...VERBS.map((verb) => `${path}/${verb}`)].map((form) => person.post(form, { digest })),
    ]);
  const stranger = await app.signIn("stranger");
  const { text } = await stranger.get("/tasks/missing");
  for (const answer of await everyRoute(stranger)) expect(answer).toMatchObject({ status: 404, text });
  for (const answer of await everyRoute(app.visitor())) {
    expect(answer.status).toBe(401);
    expect(answer.text).not.toMatch(/sample\/project|AGENTS/);
  }
  expect(app.check(pull).conclusion).toBe("action_required");

  const trail = await openTrail(app.dataDirectory, {});
  onTestFinished(() => trail.close());
  const [{ event }] = await trail.read(path.split("/")[2]);
  const opening = { ...event.opening, repository: "/home/private", place: { kind: "local", path: "/home/private" } };
  await trail.append({ task: "on-this-machine", repository: opening.repository }, { ...event, opening });
  const maintainer = await app.signIn("maintainer");
  expect((await maintainer.get("/tasks/on-this-machine")).status).toBe(404);
  expect((await maintainer.post("/tasks/on-this-machine/stop")).status).toBe(404);
  expect((await maintainer.get("/")).text).toContain(path);
  for (const page of ["/", "/overview"]) expect((await maintainer.get(page)).text).not.toContain("/home/private");
});

test("a form passes the checks of a slash command, and its own", async () => {
  const { app, pull, path, digest } = await held();
  expect(app.check(pull).details_url).toBe(app.url + path);
  await app.comment(pull.number, "/assay approve");
  expect(app.said(pull.number)).toEqual([expect.stringContaining(`](${app.url}${path})`)]);
  const [reader, author, maintainer] = [
    await app.signIn("reader"),
    await app.signIn("author"),
    await app.signIn("maintainer"),
  ];
  const approve = `${path}/approve`;
  expect(await reader.get(path)).toMatchObject({ status: 200, text: expect.not.stringContaining(approve) });
  expect((await maintainer.get(path)).text).toContain(approve);

  const refusals = [
    [reader.post(approve, { digest }), 403, "write access"],
    [reader.post("/counterproof"), 403, "write access"],
    [author.post(approve, { digest }), 409, "author cannot approve"],
    [maintainer.post(approve, { digest: "0".repeat(12) }), 409, "digest does not name"],
    [maintainer.post(approve), 409, "needs the 12-character digest"],
    [maintainer.post(`${path}/redraft`), 409, "cannot be redrafted"],
    [maintainer.post(`${path}/merge`), 404, "Not found"],
    [maintainer.post(approve, { digest, csrf: reader.csrf }), 403, "out of date"],
    [maintainer.post("/sign-out", { csrf: "" }), 403, "out of date"],
    [maintainer.post(approve, { digest }, { origin: "https://example.invalid" }), 403, "another site"],
    [maintainer.post("/counterproof", { without: "everything" }), 400, "not a stage"],
  ];
  for (const [answer, status, words] of refusals)
    expect(await answer).toMatchObject({ status, text: expect.stringContaining(words) });

  app.project.roles.set("maintainer", "none");
  expect((await maintainer.post(approve, { digest })).status).toBe(403);
  expect((await maintainer.get(path)).status).toBe(200);
  skipAhead(60_000);
  expect((await maintainer.get(path)).status).toBe(404);
  app.github.faults.push({ request: /permission/, refusal: new Refusal(502, "Bad gateway") });
  expect(await reader.get(path)).toMatchObject({ status: 503, text: expect.not.stringContaining("AGENTS") });
  vi.restoreAllMocks();
  expect(app.check(pull).conclusion).toBe("action_required");

  app.project.roles.set("reader", "write");
  expect((await app.settled(reader.post(approve, { digest, text: "Fine" }))).status).toBe(303);
  expect(app.check(pull).conclusion).toBe("success");

  await app.push(pull, { "AGENTS.md": "Amounts are in dollars.\n" });
  expect((await reader.post(`${path}/decline`)).text).toContain("A newer task");
  await app.settled(reader.post(`${path}.2/decline`, { text: "Not dollars" }));
  expect(app.check(pull)).toMatchObject({ conclusion: "failure" });
});

test("a session starts only in the browser that asked, holds no token, outlives the process and expires", async () => {
  const app = await startPages();
  const [person, other] = [app.visitor(), app.visitor()];
  const isSignedIn = async (who) => (await who.get("/")).status !== 401;
  const callback = await app.callbackFor(person, "maintainer", "//example.invalid");
  expect((await other.get(callback)).status).toBe(403);
  const wrongCode = (await app.callbackFor(other, "reader")).replace("code=", "code=x");
  expect((await other.get(callback)).status).toBe(403);
  expect((await other.get(wrongCode)).text).toContain("bad_verification_code");
  expect(await isSignedIn(other)).toBe(false);

  const { headers } = await person.get(callback);
  expect(headers.get("location")).toBe("/");
  expect(headers.getSetCookie().at(-1)).toMatch(/^assay-session=.*HttpOnly.*SameSite=Lax/);
  expect(headers.get("content-security-policy")).toMatch(/^default-src 'none'; script-src 'self'; style-src 'self';/);
  const [token] = app.github.signIn.userTokens.keys();
  const files = globSync(join(app.dataDirectory, "**")).filter((file) => statSync(file).isFile());
  expect([...person.cookies.values(), ...files.map((file) => readFileSync(file, "latin1"))].join()).not.toContain(
    token,
  );

  other.cookies.set("assay-session", person.cookies.get("assay-session").replace("maintainer", "owner"));
  expect(await isSignedIn(other)).toBe(false);
  await app.restart();
  expect(await isSignedIn(person)).toBe(true);
  skipAhead(8 * 3_600_000);
  expect(await isSignedIn(person)).toBe(false);
});

test("behind HTTPS the cookies are Secure and bound to the host, and signing out clears the session", async () => {
  const publicUrl = "https://assay.example.invalid";
  const app = await startPages({ env: { ASSAY_PUBLIC_URL: publicUrl } });
  const person = app.visitor();
  const { headers } = await person.get((await app.callbackFor(person, "maintainer")).replace(publicUrl, ""));
  expect(headers.getSetCookie().at(-1)).toMatch(/^__Host-assay-session=.*; Secure/);
  const csrf = csrfIn((await person.get("/")).text);
  expect((await person.post("/sign-out", { csrf }, { origin: publicUrl })).status).toBe(303);
  expect((await person.get("/")).status).toBe(401);
});

test("without their settings the pages are off", async () => {
  const { github } = await startApp({ env: { GITHUB_CLIENT_ID: "only-this" } });
  for (const path of ["/", "/sign-in", "/assets/style.css"])
    expect(await (await fetch(new URL(path, github.webhooks.url))).json()).toEqual({ error: "not found" });

  const read = (ASSAY_PUBLIC_URL) =>
    readSettings({ ...github.env, GHE_HOST: "", GITHUB_CLIENT_ID: "a", GITHUB_CLIENT_SECRET: "b", ASSAY_PUBLIC_URL })
      .signIn;
  expect(read("")).toBeNull();
  expect(read("https://Assay.example.invalid/")).toMatchObject({
    publicUrl: "https://assay.example.invalid",
    webUrl: "https://github.com",
  });
  for (const bad of ["example.invalid", "https://example.invalid/assay", "ftp://example.invalid"])
    expect(() => read(bad)).toThrow("ASSAY_PUBLIC_URL: it must be");
});
