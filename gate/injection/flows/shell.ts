import { type Line, lineCounter } from "../../patch/lines.ts";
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
  isNew: boolean;
}

interface Command {
  text: string;
  first: number;
  last: number;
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
const VARIABLE = /\$\{?(?:\{ ?secrets\.)?(\w+)/g;
const HEADER = /(?:-H|--header|-u|--user)[ =](?:"[^"]*"|'[^']*'|\S+)/g;
const DATA = /\s(?:-d|-F|--(?:data|form|json|post-data)[\w-]*)[ =](?:"(?:[^"\\]|\\.)*"|'[^']*'|\S+)|[?&]\w+=\S+/g;
/** What stands before a command in a workflow, a Dockerfile, a Makefile or package.json. */
const LEAD_IN = /^(?:- )?(?:(?:run|script|command|cmd): |RUN |@|"[\w:-]+": ")?/;
const COMMAND = /(?:"(?:[^"\\]|\\.){0,2000}"|'[^']{0,2000}'|[^;&|]|&(?!&)|\|(?!\|))+/g;
const MESSAGE = /^(echo|printf|print|log\w*|info|warn\w*|error|die|fail|Write-\w+) +("(?:[^"$`]|\$(?!\())*"|'[^']*')/;

/** Whole commands: continued lines joined, lists split, comments dropped, and the words of messages blanked. */
function* commandsIn(lines: Line[]): Iterable<Command> {
  let pending: Line[] = [];
  for (const line of lines) {
    const text = line.text.trim();
    if (text.startsWith("#")) continue;
    const words = text.replace(/\\$/, "").replace(/\s+/g, " ").trimEnd();
    pending.push({ number: line.number, text: pending.length === 0 ? words.replace(LEAD_IN, "") : words });
    if (/(\\|[^:\s] ?\|)$/.test(text) && line !== lines.at(-1)) continue;
    yield* commandsAcross(pending.filter((each) => each.text !== ""));
    pending = [];
  }
}

/** Each command has only the lines that it stands on, so that an edit to one `RUN` step does not make all of it new. */
function* commandsAcross(continued: Line[]): Iterable<Command> {
  const lineAt = lineCounter(continued.map(({ text }) => text).join("\n"));
  const numberAt = (offset: number): number => continued[lineAt(offset)]?.number ?? 0;
  const whole = continued.map(({ text }) => text).join(" ");
  for (const { index, 0: found } of whole.matchAll(COMMAND)) {
    const command = found.replace(/^[&| ]+/, "");
    const start = index + found.length - command.length;
    const text = command.trimEnd();
    const spoken = text.replace(MESSAGE, (_, verb, words) => `${verb} ${words.match(VARIABLE)?.join(" ") ?? ""}`);
    if (text !== "") yield { text: spoken, first: numberAt(start), last: numberAt(start + text.length - 1) };
  }
}

const fileKey = (word = ""): string => word.replace(/["'{},]|^@/g, "").replace(/^\.\//, "");
const variablesIn = (text: string): string[] => [...text.matchAll(VARIABLE)].map((match) => `$${match[1]}`);

/** Follows pipes, substitutions, variables and files through a script, in the order in which it runs. */
export function flowsInShell(lines: Line[], hasNewLine: (first: number, last: number) => boolean): Flow[] {
  const flows: Flow[] = [];
  const held = new Map<string, Origin[]>();
  const hostOf = new Map<string, string | undefined>();
  for (const { text, first: line, last } of commandsIn(lines)) {
    const isNew = hasNewLine(line, last);
    const heldBy = (keys: string[]): Origin[] => keys.flatMap((key) => held.get(key) ?? []);
    const originsIn = (part: string): Origin[] => [
      ...SOURCES.filter(([, sign]) => sign.test(part.replace(ASSIGNS, ""))).map(([taint]) => ({ taint, line, isNew })),
      ...heldBy([...variablesIn(part), ...part.split(/[ =@<()]/).map(fileKey)]),
    ];
    const report = (origins: Origin[], leaves: boolean): void => {
      for (const origin of origins) {
        const flow = FLOWS[origin.taint];
        if ((isNew || origin.isNew) && leaves === (flow.kind === "exfiltration"))
          flows.push({ ...flow, sourceLine: origin.line, line });
      }
    };
    const origins = originsIn(text);
    const hosts = [URL_HOST.exec(text)?.[1], ...variablesIn(text).map((name) => hostOf.get(name))].flatMap(
      (host) => host ?? [],
    );
    const sends = SENDER.test(text);
    if (sends && !staysOnMachine(hosts)) report(originsIn(text.replace(WRITES, "")), true);
    if (sends && isNew)
      flows.push(...misdirectedIn(text, hosts).map((name) => ({ ...credentialFlow(name), sourceLine: line, line })));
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
