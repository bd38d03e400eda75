import { expect, test } from "vitest";
import { Refusal } from "../../demo/github/http.ts";
import { showComment } from "../../src/github/comments.ts";
import { startGitHub } from "../support/github.ts";

test("one comment is edited in place, past a page of others and a copy of its marker", async () => {
  const { github, access, target } = await startGitHub();
  const copy = github.project.addComment(1, "visitor", "<!-- assay:task:a -->\nmine");
  for (let count = 0; count < 120; count++) github.project.addComment(1, "visitor", "Me too");
  const session = await access.session(target, "comment");
  for (const text of ["first", "second", "second"]) await showComment(session, 1, "task:a", text);

  expect(github.project.appCommentsOn(1).map(({ body }) => body)).toEqual(["<!-- assay:task:a -->\nsecond"]);
  expect(github.requests.filter((request) => request.startsWith("PATCH"))).toHaveLength(1);
  expect(copy.body).toMatch(/mine$/);
});

test("a comment whose answer was lost is not posted twice", async () => {
  const { github, access, target } = await startGitHub();
  const session = await access.session(target, "comment");
  github.faults.push({ request: /^POST .*comments$/, refusal: new Refusal(502, "Bad Gateway"), afterEffect: true });
  await expect(showComment(session, 1, "task:a", "text")).rejects.toThrow(/502/);
  await showComment(session, 1, "task:a", "text");
  expect(github.project.appCommentsOn(1)).toHaveLength(1);
});
