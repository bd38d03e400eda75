import { existsSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { OWN_ROOT } from "../../sandbox/own-files.ts";

const PEERS = ["checkwash==0.7.0", "jittest==0.4.1", "pr-witness==0.3.2", "styxx==7.50.0", "pytest"];
const ENVIRONMENT = join(OWN_ROOT, ".tools", "peers");

/** The folder of the peers' programs, which are installed from PyPI on first use. */
export async function peerPrograms(): Promise<string> {
  const programs = join(ENVIRONMENT, "bin");
  if (!existsSync(join(programs, "checkwash"))) {
    await execa("python3", ["-m", "venv", ENVIRONMENT]);
    await execa(join(programs, "pip"), ["install", ...PEERS]);
  }
  return programs;
}
