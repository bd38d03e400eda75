import { describe, expect, test } from "vitest";
import { refuse, say, startModelServer } from "../../demo/model-server.ts";
import { InputError, Outage } from "../../gate/schema/errors.ts";
import { ModelError } from "../../worker/model.ts";
import { modelsFromEnvironment } from "../../worker/models.ts";
import { scripted } from "./support.ts";

const question = { system: "Answer.", turns: [{ role: "user", text: "Hello" }] };

async function ask(reader, env = {}) {
  const { models, requests } = await scripted({ reader }, env);
  return { outcome: await models.reader.ask(question).catch((error) => error), requests };
}

describe("settings", () => {
  const LOOPBACK = "http://127.0.0.1:1";

  test.each([
    {},
    { GEMINI_API_KEY: " " },
    { OPENAI_API_KEY: "stray-key" },
    { OPENAI_API_KEY: "stray-key", OPENAI_BASE_URL: LOOPBACK },
    { GOOGLE_CLOUD_PROJECT: "sample" },
  ])("%o configures no model", async (env) => {
    expect(await modelsFromEnvironment(env)).toBeNull();
  });

  test("a role's own model stands over ASSAY_MODEL", async () => {
    const { models, requests } = await scripted({}, { ASSAY_MODEL: "gemini-a", ASSAY_READER_MODEL: "gemini-b" });
    expect([models.drafter.id, models.adversary.id]).toEqual(["gemini-a", "gemini-a"]);
    await models.reader.ask(question);
    expect(requests).toMatchObject([{ path: "/v1/models/gemini-b:generateContent", key: "scripted-model-key" }]);
  });

  test.each([
    ["GEMINI_API_KEY", { ASSAY_MODEL: "gpt-x", OPENAI_API_KEY: "stray-key" }],
    ["OPENAI_BASE_URL", { ASSAY_MODEL: "openai:local" }],
    ["model id", { ASSAY_MODEL: "openai:", OPENAI_BASE_URL: LOOPBACK }],
    ["GOOGLE_CLOUD_PROJECT", { GOOGLE_GENAI_USE_VERTEXAI: "true" }],
    ["ASSAY_MODEL_TIMEOUT", { ASSAY_MODEL_TIMEOUT: "soon" }],
    ["GOOGLE_GEMINI_BASE_URL", { GEMINI_API_KEY: "some-key", GOOGLE_GEMINI_BASE_URL: "localhost" }],
    ["password", { GEMINI_API_KEY: "some-key", GOOGLE_GEMINI_BASE_URL: "http://me:hidden@127.0.0.1:1" }],
    ["GEMINI_API_KEY", { GEMINI_API_KEY: "hidden\nvalue" }],
  ])("a bad setting is refused, naming %s", async (name, env) => {
    const error = await modelsFromEnvironment(env).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toContain(name);
    expect(error.message).not.toContain("hidden");
  });
});

describe("Gemini", () => {
  const retryIn = (retryDelay) => refuse(429, "Slow down.", [{ "@type": "google.rpc.RetryInfo", retryDelay }]);
  const hop = (text, finishReason) => ({
    status: 200,
    body: {
      candidates: [{ content: say(text), finishReason, continuationToken: "bW9yZQ==" }],
      usageMetadata: { totalTokenCount: 10 },
    },
  });

  test("is reached through Vertex with a key", async () => {
    const { server, requests } = await scripted({});
    const env = { GOOGLE_GENAI_USE_VERTEXAI: "True", GOOGLE_API_KEY: "some-key", GOOGLE_VERTEX_BASE_URL: server.url };
    await (await modelsFromEnvironment(env)).reader.ask(question);
    expect(requests[0].path).toContain("publishers/google/models/gemini-4-neon:generateContent");
  });

  test("is asked again after a passing error", async () => {
    const { outcome } = await ask([refuse(503, "Busy."), retryIn("0.01s"), say("Hi")], { ASSAY_MODEL_RETRIES: "2" });
    expect(outcome.text).toBe("Hi");
  });

  test.each([
    ["retries are spent", retryIn("0s"), 3, 0],
    ["it asks for a long wait", retryIn("90s"), 1, 90_000],
    [
      "the day's quota is spent",
      refuse(429, "Quota.", [{ violations: [{ quotaId: "RequestsPerDay" }] }]),
      1,
      3_600_000,
    ],
  ])("is out when %s", async (_name, reply, calls, retryAfterMs) => {
    const { outcome, requests } = await ask(() => reply, { ASSAY_MODEL_RETRIES: "2" });
    expect(outcome).toBeInstanceOf(Outage);
    expect([outcome.retryAfterMs, requests.length]).toEqual([retryAfterMs, calls]);
  });

  test("is out when it never answers", async () => {
    const { outcome } = await ask(() => new Promise(() => {}), { ASSAY_MODEL_TIMEOUT: "0.1" });
    expect(outcome).toMatchObject({ name: "Outage", message: expect.stringContaining("no answer within 0.1 s") });
  });

  test("is out when nothing listens", async () => {
    const server = await startModelServer();
    await server.close();
    const { reader } = await modelsFromEnvironment({ ...server.env, ASSAY_MODEL_RETRIES: "0" });
    const message = expect.stringContaining("ECONNREFUSED");
    await expect(reader.ask(question)).rejects.toMatchObject({ name: "Outage", message });
  });

  test.each([
    ["HTTP 403: Key [key] is revoked.", refuse(403, "Key scripted-model-key is revoked.")],
    ["blocked (JAILBREAK)", { status: 200, body: { promptFeedback: { blockReason: "JAILBREAK" } } }],
    ["not JSON", { status: 200, body: "<html>" }],
  ])("is not asked again after: %s", async (cause, reply) => {
    const { outcome, requests } = await ask(() => reply, { ASSAY_MODEL_RETRIES: "2" });
    expect(outcome).toBeInstanceOf(ModelError);
    expect(outcome.message).toContain(cause);
    expect(requests).toHaveLength(1);
  });

  test("is continued, and each hop is counted", async () => {
    const { outcome, requests } = await ask([hop("Hel", "CONTINUATION"), hop("lo", "STOP")]);
    expect(outcome).toMatchObject({ text: "Hello", tokens: 20, flaw: null });
    expect(requests[1].body.continuationToken).toBe("bW9yZQ==");
  });

  test("is not continued for ever", async () => {
    const { outcome } = await ask(() => hop("on", "CONTINUATION"));
    expect(outcome).toMatchObject({ tokens: 40, flaw: "the reply ended with CONTINUATION" });
  });
});
