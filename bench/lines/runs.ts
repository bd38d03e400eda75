import { existsSync, mkdirSync, mkdtempDisposableSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { execa } from "execa";
import * as z from "zod";
import { roleOf } from "../../gate/facts/roles.ts";
import { addedLines } from "../../gate/patch/lines.ts";
import { Decision } from "../../gate/schema/decision.ts";
import { readChanges } from "../../sandbox/git/changes.ts";
import { ASSAY } from "../assay.ts";
import { git, open, type Project, stage } from "./corpus.ts";
import { PEERS, PeerRun } from "./peers.ts";
import type { Commit } from "./sample.ts";

export const Mapped = Decision.pick({ verdict: true, findings: true, tests: true, proof: true, lines: true }).extend({
  seconds: z.number(),
});
export type Mapped = z.infer<typeof Mapped>;
export const Compared = PeerRun.extend({ on: Mapped, off: Mapped });
export type Compared = z.infer<typeof Compared>;

/** Where the patch's own tests fail or do not run, there is nothing to map. */
export const didRun = ({ tests, findings }: Mapped): boolean =>
  !!tests?.passedAtLeast && tests.regressed.length === 0 && !findings.some(({ rule }) => rule === "tests/failing");

/** The runs on one commit. Each result is a file under `out`. */
export class Runs {
  readonly commit: Commit;
  readonly project: Project;
  readonly #folder: string;
  readonly #out: string;

  constructor(folder: string, out: string, project: Project, commit: Commit) {
    this.#folder = folder;
    this.#out = out;
    this.project = project;
    this.commit = commit;
  }

  get name(): string {
    return `${this.project.name} ${this.commit.sha.slice(0, 9)}`;
  }

  #file(kind: string): string {
    return join(this.#out, kind, `${this.name.replaceAll(/\W/g, "-")}.json`);
  }

  saved<Result>(kind: string, schema: z.ZodType<Result>): Result | undefined {
    return existsSync(this.#file(kind)) ? schema.parse(JSON.parse(readFileSync(this.#file(kind), "utf8"))) : undefined;
  }

  save(kind: string, result: unknown): void {
    const file = this.#file(kind);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(`${file}.part`, JSON.stringify(result, null, 1));
    renameSync(`${file}.part`, file);
  }

  forget(cache: "lines" | "base-runs"): void {
    rmSync(join(this.#folder, "data/cache", cache), { recursive: true, force: true });
  }

  async check(lines: "on" | "off"): Promise<Mapped> {
    const staged = await stage(await open(this.#folder, this.project), this.project, this.commit.sha, lines);
    const args = Object.entries({ ...staged, data: join(this.#folder, "data") }).map(([name, to]) => `--${name}=${to}`);
    const { stdout, stderr, exitCode, durationMs } = await execa(ASSAY, ["check", ...args, "--json"], {
      reject: false,
      timeout: 300_000,
    });
    if (exitCode === undefined || exitCode === 3) throw new Error(`The check did not finish: ${stderr}`);
    return Mapped.parse({ ...JSON.parse(stdout), seconds: durationMs / 1000 });
  }

  async peer(): Promise<PeerRun> {
    const { project, commit } = this;
    const repository = await open(this.#folder, project);
    const { repo, base, head } = await stage(repository, project, commit.sha, "on");
    const { changes } = await readChanges(repository, base, head);
    const own = changes.filter(
      (each) => roleOf(each) === "source" && commit.code.some(({ path }) => path === each.path),
    );
    const lines = Object.fromEntries(own.map((each) => [each.path, addedLines(each).map(({ number }) => number)]));
    const diff = await git(repo, "diff", base, head, "--", ...Object.keys(lines));
    using scratch = mkdtempDisposableSync(join(tmpdir(), "assay-bench-"));
    await execa("git", ["-C", repo, "archive", head]).pipe("tar", ["-x", "-C", scratch.path]);
    return await PEERS[project.runner]({ project, cwd: scratch.path, diff, lines, peers: join(this.#folder, "peers") });
  }

  /** The policy is part of the base, so the two checks cannot share a run of it. Both find the install and nothing else. */
  async compare(): Promise<Compared> {
    const afresh = (lines: "on" | "off"): Promise<Mapped> => {
      this.forget("lines");
      this.forget("base-runs");
      return this.check(lines);
    };
    const on = await afresh("on");
    this.save("maps", on);
    if (!didRun(on)) throw new Error("Its tests do not pass.");
    return { on, off: await afresh("off"), ...(await this.peer()) };
  }
}
