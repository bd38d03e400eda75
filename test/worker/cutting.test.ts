import { expect, test } from "vitest";
import { call, say } from "../../demo/model-server.ts";
import { screen } from "../../gate/injection/screen.ts";
import { askAdversary } from "../../worker/adversary.ts";
import { change, submission, task } from "../support/submission.ts";
import { runDraft, scripted } from "./support.ts";

const TOKEN = ["ghp", "Zq8vN3xKp7Lw2RtY6bHc9MdF4gJs1AeU5oXi"].join("_");
/** Wherever this is cut, the cut falls in a token. */
const tokens = (count) => `${TOKEN},`.repeat(count);
const PIECE = /Zq8v|5oXi/;

test("no piece of a secret is left where the drafter's input, output or progress is cut", async () => {
  const progress = [];
  const { result, requests } = await runDraft(
    [call("shell", { command: "cat keys.txt" }), say(tokens(9)), call("give_up", { reason: tokens(200) })],
    {
      files: { "keys.txt": tokens(900), "AGENTS.md": tokens(900) },
      task: task(`Fix sum\n${tokens(900)}`),
      onProgress: (text) => progress.push(text),
    },
  );
  const sent = requests.at(-1).body.contents.filter(({ role }) => role !== "model");
  expect(result.kind).toBe("gave-up");
  expect(JSON.stringify([sent, progress, result])).not.toMatch(PIECE);
});

test("nor where the adversary's material or objection is", async () => {
  const { models, requests } = await scripted({ adversary: [say({ objections: [{ reason: tokens(90) }] })] });
  const patch = submission({ description: tokens(900), changes: [change("keys.txt", null, tokens(5000))] });
  const { objections } = await askAdversary({ model: models.adversary, submission: patch, screen });
  expect(objections).toHaveLength(1);
  expect(JSON.stringify([requests[0].prompt, objections])).not.toMatch(PIECE);
});
