import { posix } from "node:path";
import { anyKind } from "../../syntax/nodes.ts";
import type { InstallHooks } from "../parts/install-hooks.ts";
import { grammar } from "./grammar.ts";

export const installHooks: InstallHooks = {
  runByThemselves: /^build\.rs$/,
  isModule: (path, exists) => /(^|\/)src\/(.*\/)?build\.rs$/.test(path) && !exists(posix.join(path, "../Cargo.toml")),
  code: {
    name: /^build\.rs$/,
    query: grammar.query({
      rule: {
        any: [
          { kind: "scoped_identifier", regex: "(^|::)Command::new$" },
          { kind: "identifier", regex: "^Command$", inside: { kind: "token_tree" } },
          { ...anyKind("identifier", "type_identifier"), regex: "^(TcpStream|reqwest|ureq)$" },
        ],
      },
      matches: ['fn main() { Command::new("a"); }', 'fn main() { assert!(Command::new("a").ok()); }', "use ureq::get;"],
      ignores: ['fn main() { println!("no reqwest here"); }', "use std::process::Command;"],
    }),
  },
  settings: [{ name: /^cargo\.toml$/, line: /^build\s*=\s*["']/ }],
};
