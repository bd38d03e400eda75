import { anyKind } from "../../syntax/nodes.ts";
import type { InstallHooks } from "../parts/install-hooks.ts";
import { grammar } from "./grammar.ts";

const RUNS_OR_FETCHES = String.raw`(^|\.)(subprocess\.\w+|os\.(system|popen)|urlopen|requests\.\w+|check_call|Popen)$`;

export const installHooks: InstallHooks = {
  runByThemselves: /^(site|user)customize\.py$/,
  code: {
    name: /^setup\.py$/,
    query: grammar.query({
      rule: {
        any: [
          { ...anyKind("identifier", "string_content"), regex: "^cmdclass$" },
          { kind: "call", has: { field: "function", regex: RUNS_OR_FETCHES } },
        ],
      },
      matches: ['setup(cmdclass={"install": Mine})', 'options["cmdclass"] = mine', 'os.system ("make")'],
      ignores: ['setup(description="Wraps subprocess.run(), with no cmdclass")', "a = 1  # os.system(b)"],
    }),
  },
  settings: [
    { name: /\.pth$/, line: /^import[ \t]/ },
    {
      name: /^pyproject\.toml$/,
      line: /^(backend-path\s*=|\[tool\.(hatch\.build\.[\w.]*hooks\.custom|setuptools\.cmdclass|poetry\.build)\])/,
    },
  ],
};
