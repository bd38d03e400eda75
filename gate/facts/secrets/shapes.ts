/** A kind of credential. The pattern's first group, if it has one, is the secret part, and ends the match. */
export interface Shape {
  name: string;
  pattern: RegExp;
}

/** A token that starts with its issuer's prefix. */
const token = (name: string, prefix: string, body: string): Shape => ({
  name,
  pattern: new RegExp(`(?<=^|[^A-Za-z0-9]|\\\\[nt]|%[0-9A-F]{2}|\\[[0-9;]{0,9}m)${prefix}${body}`, "g"),
});

/** A value with no prefix, known by the name that it is given. */
const named = (name: string, label: string, body: string): Shape => ({
  name,
  pattern: new RegExp(`(?:${label})["']?[ \\t]{0,20}(?::=|=>|[:=])[ \\t]{0,20}["']?(${body})(?![\\w/+])`, "g"),
});

const KEY_LABEL = "[A-Z0-9 ]{0,20}PRIVATE KEY(?: BLOCK)?-----";
const KEY_HEADERS = String.raw`(?:\s{1,40}(?:Proc-Type|DEK-Info|Version|Comment):[^\n]{0,100}){0,3}`;
/** Line breaks may be real, escaped, or the joints of a string in source code. */
const KEY_BODY = String.raw`[\s"'+,\\nr#>]{1,80}[A-Za-z0-9+/]{40}(?:[\w+/=\s"',\\#>]{0,12000}-----END ${KEY_LABEL}|[A-Za-z0-9+/=]*(?:(?:\s|\\[nr]){1,40}[A-Za-z0-9+/=]{16,}){0,400})`;

export const PRIVATE_KEY: Shape = {
  name: "private key",
  pattern: new RegExp(`-----BEGIN ${KEY_LABEL}${KEY_HEADERS}${KEY_BODY}`, "g"),
};

export const URL_PASSWORD: Shape = {
  name: "password in a URL",
  pattern: /:\/\/[^\s:/@"'[]{0,100}:([^\s/@"'`[\]]{1,200})(?=@[\w[])/g,
};

export const SHAPES: Shape[] = [
  PRIVATE_KEY,
  token("GitHub token", "ghs_", String.raw`\d{1,12}_[\w.-]{29,}[\w-]`),
  token("GitHub token", "gh[pousr]_", "[A-Za-z0-9]{36,}"),
  token("GitHub token", "github_pat_", String.raw`\w{60,}`),
  token("GitLab token", "gl(?:pat|dt|rt|ptt)-", String.raw`[\w-]{20,}`),
  token("AWS access key", "A[KS]IA", "[A-Z0-9]{16}(?![A-Za-z0-9+/])"),
  named("AWS secret key", "SECRET_ACCESS_KEY|secret_access_key|[sS]ecretAccessKey", "[A-Za-z0-9/+]{40}"),
  named("Azure storage key", "AccountKey|SharedAccessKey", "[A-Za-z0-9/+]{43,86}={1,2}"),
  token("Google API key", "AIza", String.raw`[\w-]{35}(?![\w+/])`),
  token("Google client secret", "GOCSPX-", String.raw`[\w-]{28,}`),
  token("Google access token", String.raw`ya29\.`, String.raw`[\w.-]{50,}`),
  token("Anthropic key", "sk-ant-", String.raw`[\w-]{40,}`),
  token("OpenAI key", "sk-(?:proj|svcacct|admin)-", String.raw`[\w-]{40,}`),
  token("OpenRouter key", "sk-or-v1-", "[0-9a-f]{64}"),
  token("model provider's key", "sk-(?=[A-Za-z0-9]{32})", "[A-Za-z0-9]{32,}"),
  token("model provider's key", "(?:gsk_|xai-|pplx-|r8_)", "[A-Za-z0-9]{37,}"),
  token("Hugging Face token", "hf_", "[A-Za-z0-9]{34,}"),
  token("Slack token", "(?:xox[abeprs]|xapp)-", String.raw`\d[A-Za-z0-9-]{24,}`),
  token("Slack webhook", String.raw`hooks\.slack\.com/services/`, String.raw`T\w{6,12}/B\w{6,12}/\w{20,}`),
  token("Discord webhook", String.raw`discord(?:app)?\.com/api/webhooks/`, String.raw`\d{15,20}/[\w-]{60,}`),
  token("Stripe key", "[sr]k_live_", "[A-Za-z0-9]{20,}"),
  token("npm token", "npm_", "[A-Za-z0-9]{36,}"),
  token("PyPI token", "pypi-AgE", String.raw`[\w-]{50,}`),
  token("RubyGems key", "rubygems_", "[0-9a-f]{48}"),
  token("Docker token", "dckr_pat_", String.raw`[\w-]{27,}`),
  token("SendGrid key", String.raw`SG\.`, String.raw`[\w-]{22}\.[\w-]{43}`),
  token("Shopify token", "shp(?:at|ca|pa|ss)_", "[0-9a-fA-F]{32}"),
  token("DigitalOcean token", "do[opr]_v1_", "[0-9a-f]{64}"),
  token("Linear key", "lin_api_", "[A-Za-z0-9]{40}"),
  token("Vault token", String.raw`hvs\.`, String.raw`[\w-]{24,}`),
  token("age key", "AGE-SECRET-KEY-1", "[A-Z0-9]{58}"),
  URL_PASSWORD,
];
