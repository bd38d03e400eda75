import { scan as scanSubmission, verdictOf } from "../../../gate/decide.ts";
import { snapshot } from "../../assess/snapshot.ts";
import { withRepository } from "../../local/with-repository.ts";
import { scanText } from "../../report/terminal.ts";
import { readLocalPatch } from "../local-patch.ts";
import type { PatchOptions } from "../options.ts";
import { EXIT, type Result } from "../result.ts";
import { withSarif } from "../write-sarif.ts";

export const scan = (options: PatchOptions): Promise<Result> =>
  withRepository(options.repo, async (local, repository) => {
    const { compared, proposal } = await readLocalPatch(local, repository, options);
    const scanned = scanSubmission(await snapshot(repository, proposal));
    const exitCode = EXIT[verdictOf(scanned.findings)];
    const result = { json: { ...scanned, ...compared }, text: () => scanText(scanned, compared), exitCode };
    return withSarif(result, options.sarif, scanned);
  });
