import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { findProgram } from "../ecosystems/programs.ts";
import { remember } from "../remember.ts";
import { endOf, TroubleError } from "../trouble.ts";
import { type Bubblewrap, Jail, type JailSettings } from "./jail.ts";
import { type OverlayStore, Workspace } from "./workspace.ts";

const LAST_RESORT = "On a runner that is itself disposable, the CLI takes --no-sandbox.";
const ALLOW_NAMESPACES =
  "Let bubblewrap create user namespaces. On Ubuntu, set kernel.apparmor_restrict_unprivileged_userns=0 with sysctl; " +
  "in Docker, set the security options seccomp, apparmor and systempaths to unconfined.";

const REMEDY = `${ALLOW_NAMESPACES} ${LAST_RESORT}`;
const TIME = { milliseconds: 30_000, trouble: { kind: "sandbox", error: "bubblewrap hung.", remedy: REMEDY } } as const;
/** Making a folder again needs extended attributes, which a folder in memory has only from Linux 6.6. */
const USES_OVERLAY = 'rmdir "$HOME/folder" && mkdir "$HOME/folder"';

type Settings = Omit<JailSettings, "bubblewrap">;

/** Finds what works here by running a real sandbox. */
export async function probeBubblewrap(settings: Settings, scratch: string): Promise<Bubblewrap> {
  const program = findProgram("bwrap", settings.env);
  if (!program) {
    const remedy = `Install bubblewrap, which needs Linux, or run script/bootstrap. ${LAST_RESORT}`;
    throw new TroubleError({ kind: "sandbox", error: "bubblewrap (bwrap) is not on PATH.", remedy });
  }
  const answers = new Map<OverlayStore, Promise<boolean>>();
  const candidate = (forbidNamespaces: boolean): Bubblewrap => {
    const bubblewrap: Bubblewrap = {
      program,
      forbidNamespaces,
      // They need bubblewrap 0.11 and a file system that supports them.
      hasOverlays: (store) =>
        remember(answers, store, () =>
          errorOf({ ...settings, bubblewrap }, scratch, store).then(
            (error) => error === null,
            () => false,
          ),
        ),
    };
    return bubblewrap;
  };
  // On most machines this one sandbox answers all that a check will ask.
  const best = candidate(true);
  if (await best.hasOverlays("memory")) return best;
  if ((await errorOf({ ...settings, bubblewrap: best }, scratch)) === null) return best;
  // gVisor cannot forbid namespaces.
  answers.clear();
  const bubblewrap = candidate(false);
  const error = await errorOf({ ...settings, bubblewrap }, scratch);
  if (error === null) return bubblewrap;
  throw new TroubleError({ kind: "sandbox", error: `The sandbox does not start: ${error}`, remedy: REMEDY });
}

async function errorOf(settings: JailSettings, scratch: string, overlay?: OverlayStore): Promise<string | null> {
  await using workspace = await Workspace.create(scratch);
  if (overlay) {
    const lower = join(workspace.folder, "lower");
    await mkdir(join(lower, "folder"), { recursive: true });
    await workspace.addOverlay(lower, "home", overlay);
  }
  const command = { script: overlay ? USES_OVERLAY : ': > "$HOME/probe"', directory: ".", toolchains: [], time: TIME };
  const { exitCode, trouble, output } = await new Jail(settings).run(workspace, command);
  return exitCode === 0 ? null : (trouble?.error ?? endOf(output));
}
