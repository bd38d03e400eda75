import { execFile } from "node:child_process";

export interface GitOptions {
  input?: string | Buffer;
  env?: NodeJS.ProcessEnv;
  cwd?: string;
  /** Exit code 1 means "nothing found", not an error. */
  mayFindNothing?: boolean;
  /** More output than this throws `TooMuchOutput`. */
  mostBytes?: number;
}

export class GitError extends Error {
  override name = "GitError";
}

export class TooMuchOutput extends GitError {}

/** No setting of the machine or of a repository may run a program, reach out or swap an object. */
export const GIT_ENVIRONMENT = {
  PATH: process.env.PATH ?? "",
  LC_ALL: "C",
  GIT_CONFIG_NOSYSTEM: "1",
  GIT_CONFIG_GLOBAL: "/dev/null",
  GIT_ATTR_NOSYSTEM: "1",
  GIT_NO_REPLACE_OBJECTS: "1",
  GIT_LITERAL_PATHSPECS: "1",
  GIT_TERMINAL_PROMPT: "0",
  GIT_ALLOW_PROTOCOL: "",
};
const INERT = ["-c", "core.hooksPath=/dev/null", "-c", "core.fsmonitor=false"];
export const TIMEOUT_MS = 10 * 60_000;

/** Runs one plumbing command, whose input and output are bytes. Not through execa, which adds a fifth to a scan. */
export function git(args: string[], options: GitOptions = {}): Promise<Buffer> {
  const { input, env, cwd, mayFindNothing, mostBytes = Number.POSITIVE_INFINITY } = options;
  const settings = { cwd, env: { ...GIT_ENVIRONMENT, ...env }, maxBuffer: mostBytes, timeout: TIMEOUT_MS };
  return new Promise((resolve, reject) => {
    const child = execFile("git", [...INERT, ...args], { ...settings, encoding: "buffer" }, (error, stdout, stderr) => {
      if (!error || (mayFindNothing && error.code === 1)) resolve(stdout);
      else if (error.code === "ERR_CHILD_PROCESS_STDIO_MAXBUFFER") reject(new TooMuchOutput("git printed too much"));
      else reject(new GitError(stderr.toString().trim() || error.message));
    });
    // A git that exits early closes its input, and its own message is the one to report.
    child.stdin?.on("error", () => {}).end(input);
  });
}

/** The records of output written with `-z`. */
export const records = (output: Buffer): string[] => output.toString().split("\0").slice(0, -1);
