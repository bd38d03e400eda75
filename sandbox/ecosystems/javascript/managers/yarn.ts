import { join } from "node:path/posix";
import { type PackageManager, pinnedVersion, provide } from "./manager.ts";

const CLASSIC = "1.22.22";
/** Yarn 4 raised the format of the lock file to 8. */
const FORMAT_OF_YARN_4 = 8;
const REGISTRY = "registry=$(npm config get registry | sed 's#/$##')";

// Its lock file holds whole addresses, which would lead past the operator's mirror.
const CLASSIC_INSTALL = [
  '[ ! -f yarn.lock ] || sed -E "s#https?://registry\\.(yarnpkg\\.com|npmjs\\.org)#$registry#" yarn.lock >"$TMPDIR/lock"',
  '[ ! -f yarn.lock ] || cat "$TMPDIR/lock" >yarn.lock',
  'YARN_REGISTRY="$registry" yarn install --non-interactive --ignore-engines --cache-folder "$TMPDIR/yarn"',
].join("\n");

// Plug'n'Play would need Yarn to start every test process, so it gets node_modules like the others.
const BERRY_INSTALL = [
  "YARN_NODE_LINKER=node-modules YARN_ENABLE_IMMUTABLE_INSTALLS=false YARN_ENABLE_TELEMETRY=false",
  'YARN_GLOBAL_FOLDER="$TMPDIR/yarn" YARN_NPM_REGISTRY_SERVER="$registry" YARN_UNSAFE_HTTP_WHITELIST=127.0.0.1',
  'YARN_HTTPS_PROXY="$HTTPS_PROXY" yarn install',
].join(" ");

export const yarn: PackageManager = {
  name: "yarn",
  locks: ["yarn.lock"],
  settings: [".yarnrc", ".yarnrc.yml"],
  async installCommand(tree, root, manifest) {
    const lock = (await tree.read(join(root, "yarn.lock"))) ?? "";
    const format = /^__metadata:\s+version: (\d+)/m.exec(lock)?.[1];
    const implied = format ? (Number(format) < FORMAT_OF_YARN_4 ? "3" : "4") : CLASSIC;
    const [major] = (pinnedVersion("yarn", manifest) ?? implied).split(".");
    if (major === "1") return ["set -e", REGISTRY, provide("yarn", CLASSIC), CLASSIC_INSTALL].join("\n");
    // Not every release is in the registry. Any of them hands over to one that the repository holds.
    return ["set -e", REGISTRY, provide("@yarnpkg/cli-dist", major ?? implied), BERRY_INSTALL].join("\n");
  },
};
