import { execa } from "execa";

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

/** execa's clean-up is off, because it would install signal handlers beside the commands' own. */
export const GIT_PROCESS = { env: GIT_ENVIRONMENT, extendEnv: false, cleanup: false, reject: false } as const;

/** Runs one plumbing command, whose input and output are bytes. */
export async function git(args: string[], options: GitOptions = {}): Promise<Buffer> {
  const { input = "", env, cwd, mayFindNothing, mostBytes = Number.POSITIVE_INFINITY } = options;
  const { stdout, stderr, failed, exitCode, isMaxBuffer, shortMessage } = await execa("git", [...INERT, ...args], {
    ...GIT_PROCESS,
    env: { ...GIT_ENVIRONMENT, ...env },
    cwd,
    input,
    encoding: "buffer",
    stripFinalNewline: false,
    maxBuffer: mostBytes,
    timeout: TIMEOUT_MS,
  });
  if (isMaxBuffer) throw new TooMuchOutput("git printed too much");
  if (failed && !(mayFindNothing && exitCode === 1))
    throw new GitError(new TextDecoder().decode(stderr).trim() || shortMessage);
  return Buffer.from(stdout.buffer, stdout.byteOffset, stdout.byteLength);
}

/** The records of output written with `-z`. */
export const records = (output: Buffer): string[] => output.toString().split("\0").slice(0, -1);
