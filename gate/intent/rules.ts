import type { Rule } from "../rule.ts";
import { carrier } from "./carrier.ts";
import { checkLost } from "./check-lost.ts";
import { ciByWorker } from "./ci-by-worker.ts";
import { conflictMarkers } from "./conflict-markers.ts";
import { gitlink } from "./gitlink.ts";
import { lockSource } from "./lock-source.ts";
import { newDependency } from "./new-dependency.ts";
import { reentry } from "./reentry.ts";
import { scratchFile } from "./scratch-file.ts";
import { silentRevert } from "./silent-revert.ts";
import { untracedFile } from "./untraced-file.ts";
import { workflowGains } from "./workflow-gains.ts";

export const rules: Rule[] = [
  reentry,
  carrier,
  ciByWorker,
  workflowGains,
  checkLost,
  untracedFile,
  newDependency,
  lockSource,
  scratchFile,
  silentRevert,
  conflictMarkers,
  gitlink,
];
