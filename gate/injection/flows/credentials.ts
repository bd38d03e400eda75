const CREDENTIAL_NAME =
  /(^|_)(TOKEN|SECRET|PASSWORD|PASSWD|KEY|APIKEY|CREDENTIALS?|PAT)(_|$)(?!.*(URL|PATH|FILE|NAME|ID)$)/;
export const CREDENTIAL_FILE =
  /(?:^|[/\s@"'])(?:\.ssh(?!\/(?:known_hosts|config|[\w.]+\.pub))|id_(?:rsa|ed25519|ecdsa)(?!\.pub)|\.aws|\.npmrc|\.pypirc|\.netrc|\.git-credentials|\.docker\/config\.json|\.kube\/config|\.gnupg|gh\/hosts\.yml|\.cargo\/credentials|proc\/self\/environ|etc\/shadow|\.env(?![./]))(?![\w-])/;
export const URL_HOST = /\b(?:https?|wss?):\/\/(?:[^\s/@"']{1,200}@)?([a-z0-9][\w.-]{0,200})/i;
const LOOPBACK = /^(localhost|127\.[\d.]+|0\.0\.0\.0)$/;

/** Credentials that belong to one provider, by the start of their name, and that provider's hosts. */
const PROVIDERS: [RegExp, RegExp][] = [
  [
    /^(GITHUB|GH|ACTIONS)_/,
    /(^|\.)(github\.com|githubusercontent\.com|githubcopilot\.com|github\.ai|ghcr\.io|ghe\.com)$/,
  ],
  [/^AWS_/, /(^|\.)amazonaws\.com$/],
  [/^(NPM|NODE_AUTH)_/, /(^|\.)(npmjs\.(org|com)|github\.com)$/],
  [/^(PYPI|TWINE)_/, /(^|\.)pypi\.org$/],
  [/^CARGO_/, /(^|\.)crates\.io$/],
  [/^(GOOGLE|GEMINI|GCP)_/, /(^|\.)google(apis)?\.com$/],
  [/^(ANTHROPIC|CLAUDE)_/, /(^|\.)(anthropic\.com|claude\.(ai|com))$/],
  [/^OPENAI_/, /(^|\.)(openai|azure)\.com$/],
];
const COMMON_WORD = /^(api|key|token|secret|access|auth|app|password|client)$/;

export const isCredentialName = (name: string): boolean => CREDENTIAL_NAME.test(name);
export const staysOnMachine = (hosts: string[]): boolean =>
  hosts.length > 0 && hosts.every((host) => LOOPBACK.test(host));

/** These providers take their credentials in a header, so one sent as data is suspect wherever it goes. */
export const isNeverData = (name: string): boolean =>
  PROVIDERS.some(([prefix]) => prefix.test(name)) && !/^(GOOGLE|GEMINI|GCP)_|CLIENT|OAUTH|REFRESH|WEBHOOK/.test(name);

/** Whether a named credential goes to hosts that are plainly not its own. An unknown host is no evidence. */
export function isMisdirected(name: string, hosts: string[], authenticates: boolean): boolean {
  if (hosts.length === 0 || staysOnMachine(hosts)) return false;
  const ownHosts = PROVIDERS.find(([prefix]) => prefix.test(name))?.[1];
  if (ownHosts) return !hosts.some((host) => ownHosts.test(host));
  const words = name.toLowerCase().split("_");
  const isNamesake = words.some((word) => word.length > 2 && !COMMON_WORD.test(word) && hosts.join().includes(word));
  return !authenticates && !isNamesake;
}
