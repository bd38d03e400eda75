import { expect, test } from "vitest";
import { readPolicy } from "../../src/github/policy.ts";
import { startGitHub } from "../support/github.ts";

test("the policy may end in .yaml, and errors name the file as it is", async () => {
  const { github, access, target } = await startGitHub({ ".github/assay.yaml": "paused: true\n" });
  expect(await readPolicy(access, target)).toMatchObject({ paused: true });
  github.repository.commit({ ".github/assay.yaml": "nonsense: 1\n" }, "Break the policy");
  await expect(readPolicy(access, target)).rejects.toThrow("assay.yaml, line 1");
  github.repository.commit({ ".github/assay.yml": "paused: true\n" }, "Add a second policy");
  await expect(readPolicy(access, target)).rejects.toThrow("both exist");
});
