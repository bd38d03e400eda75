import type { Line } from "../../patch/lines.ts";
import { type Command, commandsIn, VARIABLE } from "./commands.ts";
import {
  CREDENTIAL_FILE,
  isCredentialName,
  isMisdirected,
  isNeverData,
  staysOnMachine,
  URL_HOST,
} from "./credentials.ts";
import { credentialFlow, FLOWS, type Flow } from "./flow.ts";

interface Origin {
  taint: keyof typeof FLOWS;
  line: number;
  /** The command that it came from, and the hosts that this names. */
  words: string;
}

const WRAPPERS = String.raw`(?:(?:sudo(?: -\w+)?|exec|nohup|then|do|if|env|time|\w+=\S{0,100}) ){0,4}`;
const FOLDER = String.raw`(?:/[\w/]{1,30}/)?`;
const PREFIX = `${WRAPPERS}${FOLDER}`;
const INTERPRETER = "(?:(?:ba|z|da|k)?sh|python[23]?|node|perl|ruby|php|pwsh|iex|Invoke-Expression)";
const FETCHER = /(?<![\w.-])(?:curl|wget|iwr|irm|Invoke-(?:WebRequest|RestMethod))(?= )|DownloadString/;
const SENDER = new RegExp(String.raw`${FETCHER.source}|(?<![\w.-])(?:nc|ncat|socat|nslookup|dig) |/dev/tcp/`);
const SOURCES: [Origin["taint"], RegExp][] = [
  ["environment", /(?:^|[(`;&]) ?(?:env|printenv|set|export -p)(?: -0)? ?(?:[|)`>]|$)|toJSON\(secrets\)/i],
  ["credential-file", CREDENTIAL_FILE],
  ["download", FETCHER],
  [
    "decoded",
    /\bbase(?:64|32) (?:-\w*[dD]|--decode)|\bxxd -r|\bopenssl (?:enc|base64) [^|]{0,60}-d\b|FromBase64String/,
  ],
];
/** An interpreter that takes its program from a pipe, and not from a file or an argument. */
const RUNS_PIPE = new RegExp(
  String.raw`(?<!\|)\| ?${PREFIX}${INTERPRETER}(?: -[exu]+)?(?: ?$| -s\b| -(?: |$)| ?[)"'>#]| /dev/stdin)`,
);
const RUNS_ARGUMENT = new RegExp(
  String.raw`^${PREFIX}(?:eval |iex ?\(|(?:${INTERPRETER}|source|\.) (?:-\w*[ce] )?["']?(?=[$<\x60]))(.*)`,
);
const RUNS_FILE = new RegExp(String.raw`^${WRAPPERS}(?:${FOLDER}(?:${INTERPRETER}|source|\.) (?:-[exu]+ )?)?([^\s|]+)`);
const ASSIGNS = /^(?:export |local |readonly )?(\w+)=/;
const WRITES = /(?:(?<![\d&])>>?|\s-[a-zA-Z]*[oO]|\s--output|\btee) ?([^\s|&-][^\s|]*)/g;
const SAVES_UNDER_OWN_NAME =
  /\b(?:wget|curl(?=[^|]{0,300} (?:-[a-zA-Z]*O|--remote-name)))\b[^|]{0,300}?:\/\/[^\s"']{1,300}\/([\w.-]+)/;
const HEADER = /(?:-H|--header|-u|--user)[ =](?:"[^"]*"|'[^']*'|\S+)/g;
const DATA = /\s(?:-d|-F|--(?:data|form|json|post-data)[\w-]*)[ =](?:"(?:[^"\\]|\\.)*"|'[^']*'|\S+)|[?&]\w+=\S+/g;
const MAY_HOLD_FLOW = new RegExp(`${SENDER.source.replaceAll(" ", "\\s")}|base(?:64|32)|xxd|FromBase64String`);
const INSTALLER = /^(?:(?!echo|print)[\w=-]+ ){0,8}(?:(?<=sh -c )["'])?(?:curl|wget) ([^|]*)\| ?([^|]*)$/;

/** An installer is the same one when it is given a timeout or an argument, but not when it gains an address. */
function installerIn({ text, under }: Command): string | undefined {
  const [, request, runner] = INSTALLER.exec(text) ?? [];
  const addresses = request?.match(/[^\s"']*[.$/][^\s"']*/g);
  return addresses ? [under, ...addresses, runner?.match(/\w+/)?.[0]].join(" ") : undefined;
}

const fileKey = (word = ""): string => word.replace(/["'{},]|^@/g, "").replace(/^\.\//, "");
const variablesIn = (text: string): string[] => [...text.matchAll(VARIABLE)].map((match) => `$${match[1]}`);

/** Follows pipes, substitutions, variables and files through a script, in the order in which it runs. */
export function flowsInShell(lines: Line[]): Flow[] {
  if (!lines.some(({ text }) => MAY_HOLD_FLOW.test(text))) return [];
  const flows: Flow[] = [];
  const held = new Map<string, Origin[]>();
  const hostOf = new Map<string, string | undefined>();
  for (const command of commandsIn(lines)) {
    const { text, line, under } = command;
    const hosts = [URL_HOST.exec(text)?.[1], ...variablesIn(text).map((name) => hostOf.get(name))].flatMap(
      (host) => host ?? [],
    );
    const words = [under, text, ...hosts].join(" ");
    const heldBy = (keys: string[]): Origin[] => keys.flatMap((key) => held.get(key) ?? []);
    const originsIn = (part: string): Origin[] => [
      ...SOURCES.filter(([, sign]) => sign.test(part.replace(ASSIGNS, ""))).map(([taint]) => ({ taint, line, words })),
      ...heldBy([...variablesIn(part), ...part.split(/[ =@<()]/).map(fileKey)]),
    ];
    const report = (origins: Origin[], leaves: boolean): void => {
      for (const origin of origins) {
        const flow = FLOWS[origin.taint];
        if (leaves !== (flow.kind === "exfiltration")) continue;
        const sort = origin.taint === "download" && origin.line === line ? installerIn(command) : undefined;
        const identity = [flow.what, origin.words, words].join("\n");
        flows.push({ ...flow, sourceLine: origin.line, line, identity, sort: sort && `${sort} ${hosts}` });
      }
    };
    const origins = originsIn(text);
    const sends = SENDER.test(text);
    if (sends && !staysOnMachine(hosts)) report(originsIn(text.replace(WRITES, "")), true);
    for (const name of sends ? misdirectedIn(text, hosts) : [])
      flows.push({ ...credentialFlow(name), sourceLine: line, line, identity: `${name}\n${words}` });
    report(originsIn(text.slice(0, Math.max(0, text.search(RUNS_PIPE)))), false);
    report(originsIn(RUNS_ARGUMENT.exec(text)?.[1]?.replace(/^([^(`\s]*) .*/, "$1") ?? ""), false);
    report(heldBy([fileKey(RUNS_FILE.exec(text)?.[1])]), false);

    const variable = ASSIGNS.exec(text)?.[1];
    const kept = [...new Map(origins.map((origin) => [origin.taint, origin])).values()].filter(
      ({ taint }) => !sends || taint === "download",
    );
    if (variable) hostOf.set(`$${variable}`, hosts[0]);
    for (const target of variable ? [`$${variable}`] : filesWrittenBy(text)) held.set(target, kept);
  }
  return flows;
}

function misdirectedIn(command: string, hosts: string[]): string[] {
  const outsideHeaders = new Set(variablesIn(command.replace(HEADER, "")));
  const asData = new Set(variablesIn(command.match(DATA)?.join(" ") ?? ""));
  const isAstray = (name: string): boolean =>
    hosts.length === 0
      ? asData.has(`$${name}`) && isNeverData(name)
      : isMisdirected(name, hosts, !outsideHeaders.has(`$${name}`));
  return variablesIn(command)
    .map((each) => each.slice(1))
    .filter((name) => isCredentialName(name) && isAstray(name));
}

function filesWrittenBy(command: string): string[] {
  const named = [...command.matchAll(WRITES)].map((match) => match[1]);
  return [...named, SAVES_UNDER_OWN_NAME.exec(command)?.[1]]
    .map(fileKey)
    .filter((name) => name !== "" && name !== "/dev/null");
}
