/** Programs that run the code they are handed. */
export const INTERPRETER = String.raw`(?:ba|z|da|k)?sh|python[\d.]*|node|perl|ruby|php|pwsh|powershell|iex|Invoke-Expression`;

/** A command that runs a file. Its groups are the program and the path. */
export const RUNS_FILE =
  /(?<![\w.-])((?:ba|z|da)?sh|source|python[\d.]*|node|ruby|perl|require)(?: +|\()["']?([\w./-]+\.\w+)/g;

/** Scripts, and the settings and recipes that hold shell commands. */
export const HOLDS_SHELL =
  /\.(\w{0,4}sh|bats|ps[md]?1|bat|cmd|command|mk|just|ya?ml|toml|ini|cfg|conf|service|nix|tf|gradle|groovy|kts|cmake|spec)(\.(in|tmpl|tpl|j2))?$|(^|\/)(\.?[^./]+|(docker|container|make)file[^/]*|(package|composer|deno|tasks|\.?devcontainer)\.json)$|\.dockerfile$/i;
