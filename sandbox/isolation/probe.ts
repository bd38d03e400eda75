import { findProgram } from "../ecosystems/programs.ts";
import { endOf, TroubleError } from "../trouble.ts";
import { type Bubblewrap, Jail, type JailSettings } from "./jail.ts";
import { Workspace } from "./workspace.ts";

const LAST_RESORT = "On a runner that is itself disposable, the CLI takes --no-sandbox.";
const ALLOW_NAMESPACES =
  "Let bubblewrap create user namespaces. On Ubuntu, set kernel.apparmor_restrict_unprivileged_userns=0 with sysctl; " +
  "in Docker, set the security options seccomp, apparmor and systempaths to unconfined.";

/** Best first. Overlays need bubblewrap 0.11 and a file system that supports them; gVisor cannot forbid namespaces. */
const FEATURES = [
  { overlays: true, forbidNamespaces: true },
  { overlays: false, forbidNamespaces: true },
  { overlays: true, forbidNamespaces: false },
  { overlays: false, forbidNamespaces: false },
];

/** Finds what works here by running a real sandbox. */
export async function probeBubblewrap(
  settings: Omit<JailSettings, "bubblewrap">,
  scratch: string,
): Promise<Bubblewrap> {
  const program = findProgram("bwrap", settings.env);
  if (!program) {
    const remedy = `Install bubblewrap, which needs Linux, or run script/bootstrap. ${LAST_RESORT}`;
    throw new TroubleError({ kind: "sandbox", error: "bubblewrap (bwrap) is not on PATH.", remedy });
  }
  const remedy = `${ALLOW_NAMESPACES} ${LAST_RESORT}`;
  const time = { milliseconds: 30_000, trouble: { kind: "sandbox", error: "bubblewrap hung.", remedy } as const };
  let error = "";
  for (const features of FEATURES) {
    const bubblewrap = { program, ...features };
    await using workspace = await Workspace.create(scratch);
    if (features.overlays) await workspace.addOverlay(workspace.places.out, "home");
    const jail = new Jail({ ...settings, bubblewrap });
    const finished = await jail.run(workspace, { script: ': > "$HOME/probe"', directory: ".", toolchains: [], time });
    if (finished.exitCode === 0) return bubblewrap;
    error = finished.trouble?.error ?? endOf(finished.output);
  }
  throw new TroubleError({ kind: "sandbox", error: `The sandbox does not start: ${error}`, remedy });
}
