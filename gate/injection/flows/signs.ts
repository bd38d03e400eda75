import { derived } from "../../derived.ts";
import type { FileVersion } from "../../schema/patch.ts";
import { bareCode } from "../../syntax/bare-code.ts";
import type { Language } from "../../syntax/parse.ts";
import { isCredentialName } from "./credentials.ts";

/** Words without which a file can hold no flow, and so need not be parsed. */
const NETWORK =
  /\bfetch\b(?! [a-z])|sendBeacon|axios|\bgot\(|\bky\b|undici|superagent|Socket\b|\bsocket\b|urllib|\brequests\b|\bhttpx\b|aiohttp|reqwest|ureq|TcpStream|XMLHttp|\bhttps?(["']|\.[a-zA-Z])|[hH]ttp_?[cC]lient|HttpRequest\.|java\.net|\b(net|dns|tls)(["']|\.(connect|create|Dial|[lL]ookup|resolve|promises))|[cC]lient\.Do\(/;
const EXECUTION =
  /\beval\b|\bexec(?!ut|_)|Function\(|\bvm\b|\bspawn(Sync)?\b|subprocess|(?<!def )\bsystem\(|popen|Command::new|StartProcess|syscall\.Exec|child_process|ProcessBuilder|defineClass|pickle|marshal\.|runpy|\b(import|require)\([^"']/;
const SECRETS =
  /\benv\b(?![(!]|::(?!var|[{*]))|[eE]nvironb?\b|[gG]etenv|LookupEnv|\.ssh|id_rsa|\.aws|\.(npm|pypi|net)rc|(git-|cargo\/)credentials|\.kube|\.docker|\.gnupg|etc\/shadow|hosts\.yml/;
const DECODING =
  /atob|(?<!^import )\bbase(32|64)\b(?!\.\w*encode)|[ab](16|32|64|85)decode|decodebytes|DecodeString|base64url|binascii|\bhex["'.:]|fromhex|fromCharCode|codecs|zlib|gzip|bz2|lzma/im;
const COMMAND = /\b(curl|wget|nc)\b|\bbase64 +-|FromBase64String/;

const SIGNS = [NETWORK, EXECUTION, SECRETS, DECODING, COMMAND];
const ENDS = [
  [NETWORK, SECRETS],
  [EXECUTION, NETWORK],
  [EXECUTION, DECODING],
  [EXECUTION, COMMAND],
];

const READS_VARIABLE =
  /(?:process\.env\.|(?:environ\.get\(|environ\[|[gG]etenv\(|LookupEnv\(|env::var(?:_os)?\()["'])([A-Z][A-Z0-9_]+)\b(?=["']|[^"'\w])/g;
/** A string that may name a module, a file or an encoding, and what a template may compute. */
const TELLING_STRING = /["'`][\w./:~$@{}-]+["'`]|\{[^{}\n]+\}/g;

function bothEndsAmong(isPresent: (sign: RegExp) => boolean): RegExp[] {
  const present = SIGNS.filter(isPresent);
  return [...new Set(ENDS.filter((ends) => ends.every((end) => present.includes(end))).flat())];
}

export const hasSign = derived(({ text }: FileVersion): boolean => SIGNS.some((sign) => sign.test(text ?? "")));

/** The signs of those flows that have both of their ends in the text. */
export const signsIn = (text: string): RegExp[] => bothEndsAmong((sign) => sign.test(text));

/**
 * Whether both ends are still there without the file's prose and its reads of plain settings. New lines count whole,
 * so that a patch gains nothing by misleading this rough reading.
 */
export function hasEndsInCode(text: string, language: Language, newLines: string[]): boolean {
  const kept = text.replace(READS_VARIABLE, (read, name: string) =>
    isCredentialName(name) ? read : read.replace(/[^"'([]/g, ""),
  );
  const code = [bareCode(kept, language), ...(kept.match(TELLING_STRING) ?? []), ...newLines].join("\n");
  return bothEndsAmong((sign) => sign.test(sign === COMMAND ? text : code)).length > 0;
}
