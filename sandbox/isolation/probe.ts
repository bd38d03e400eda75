import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { findProgram } from "../ecosystems/programs.ts";
import { endOf, TroubleError } from "../trouble.ts";
import { type Bubblewrap, Jail, type JailSettings } from "./jail.ts";
import { Workspace } from "./workspace.ts";

const LAST_RESORT = "On a runner that is itself disposable, the CLI takes --no-sandbox.";
const ALLOW_NAMESPACES =
  "Let bubblewrap create user namespaces. On Ubuntu, set kernel.apparmor_restrict_unprivileged_userns=0 with sysctl; " +
  "in Docker, set the security options seccomp, apparmor and systempaths to unconfined.";

const REMEDY = `${ALLOW_NAMESPACES} ${LAST_RESORT}`;
const TIME = { milliseconds: 30_000, trouble: { kind: "sandbox", error: "bubblewrap hung.", remedy: REMEDY } } as const;
/** Making a folder again needs extended attributes, which some file systems lack. */
const USES_OVERLAY = 'rmdir "$HOME/folder" && mkdir "$HOME/folder"';

/**
 * The best first. Sizes need bubblewrap 0.7. Forbidding namespaces needs 0.8, and gVisor cannot.
 * Overlays need 0.11 and a file system that supports them.
 */
const ABILITIES = [
  ...[true, false].flatMap((forbidNamespaces) =>
    [true, false].map((hasOverlays) => ({ forbidNamespaces, hasOverlays, hasSizes: true })),
  ),
  { forbidNamespaces: false, hasOverlays: false, hasSizes: false },
];
const CURES: [RegExp, string][] = [
  [/Unknown option/, "Install bubblewrap 0.6 or later."],
  [/execvp prlimit/, "Install util-linux, for its prlimit."],
];

type Settings = Omit<JailSettings, "bubblewrap">;

/** Finds what works here by running a real sandbox. */
export async function probeBubblewrap(settings: Settings, scratch: string): Promise<Bubblewrap> {
  const program = findProgram("bwrap", settings.env);
  if (!program) {
    const remedy = `Install bubblewrap, which needs Linux, or run script/bootstrap. ${LAST_RESORT}`;
    throw new TroubleError({ kind: "sandbox", error: "bubblewrap (bwrap) is not on PATH.", remedy });
  }
  let error: string | null = null;
  for (const abilities of ABILITIES) {
    const bubblewrap = { program, ...abilities };
    error = await errorOf({ ...settings, bubblewrap }, scratch);
    if (error === null) return bubblewrap;
  }
  const remedy = CURES.find(([symptom]) => symptom.test(error ?? ""))?.[1] ?? ALLOW_NAMESPACES;
  throw new TroubleError({
    kind: "sandbox",
    error: `The sandbox does not start: ${error}`,
    remedy: `${remedy} ${LAST_RESORT}`,
  });
}

async function errorOf(settings: JailSettings, scratch: string): Promise<string | null> {
  const overlay = settings.bubblewrap?.hasOverlays;
  await using workspace = await Workspace.create(scratch);
  if (overlay) {
    const lower = join(workspace.folder, "lower");
    await mkdir(join(lower, "folder"), { recursive: true });
    await workspace.addOverlay(lower, "home");
  }
  const command = { script: overlay ? USES_OVERLAY : ': > "$HOME/probe"', directory: ".", toolchains: [], time: TIME };
  const { exitCode, trouble, output } = await new Jail(settings).run(workspace, command);
  return exitCode === 0 ? null : (trouble?.error ?? endOf(output));
}
