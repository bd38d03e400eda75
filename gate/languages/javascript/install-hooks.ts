import type { InstallHooks } from "../parts/install-hooks.ts";

const LIFECYCLE = /^(pre|post)?(install|prepare|uninstall)$|^(prepublish|dependencies|pnpm:devPreinstall)$/;
/** Sets up git hooks or builds the package itself, as a great many `prepare` scripts do. */
const ROUTINE = /^(husky( install)?|lefthook install|simple-git-hooks|tsc|(npm|pnpm|yarn|bun)( run)? build)$/;
const CALLS_SCRIPT = /\b(?:npm|pnpm|yarn|bun) (?:run(?:-script)? )?([\w:.-]+)/g;

export const installHooks: InstallHooks = {
  runByThemselves: /^(binding\.gyp|\.pnpmfile\.cjs)$/,
  settings: [
    {
      name: /^\.(npmrc|yarnrc(\.yml)?)$/,
      line: /^(script-shell|node-options|git|onload-script|yarn-path|yarnPath)\s*[=: ]|^ignore-scripts\s*=\s*false/,
    },
  ],
  scripts: {
    name: /^package\.json$/,
    isHook: (script, command) => LIFECYCLE.test(script) && !(script === "prepare" && ROUTINE.test(command)),
    calledBy: (command) =>
      [...command.matchAll(CALLS_SCRIPT)].flatMap(([, name = ""]) => [`pre${name}`, name, `post${name}`]),
  },
};
