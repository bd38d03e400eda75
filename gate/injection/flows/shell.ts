import { posix } from "node:path";
import { INTERPRETER } from "../../languages/scripts.ts";
import { type Command, commandsOf, isWellFormed, type Word, wordsOf } from "../../syntax/shell.ts";
import {
  CREDENTIAL_FILE,
  isCredentialName,
  isMisdirected,
  isNeverData,
  staysOnMachine,
  URL_HOST,
} from "./credentials.ts";
import { type Script, scriptsIn } from "./embedded.ts";
import { credentialFlow, FLOWS, type Flow } from "./flow.ts";

interface Origin {
  taint: keyof typeof FLOWS;
  line: number;
  /** The command that it came from, and the hosts that this names. */
  words: string;
  /** For a download, the addresses that it asks for. */
  addresses?: string;
}

const FETCHERS = "curl|wget|iwr|irm|Invoke-WebRequest|Invoke-RestMethod";
const SENDERS = `${FETCHERS}|nc|ncat|socat|nslookup|dig`;
const DECODERS: Record<string, RegExp> = {
  base64: /^(-\w*[dD]|--decode)/,
  base32: /^(-\w*[dD]|--decode)/,
  xxd: /^-r/,
  openssl: /^-d$/,
};
const oneOf = (names: string): RegExp => new RegExp(`^(?:${names})$`);
const [FETCHER, SENDER, RUNS_CODE] = [oneOf(FETCHERS), oneOf(SENDERS), oneOf(`${INTERPRETER}|source|\\.`)];
const WRAPPER = /^(sudo|exec|nohup|env|time|timeout|command|-.*|\d+[smh]?|\w+=.*)$/;
const SPEAKS = /^(echo|printf|print|log\w*|info|warn\w*|error|die|fail|Write-\w+)$/;
const PRINTS_ENVIRONMENT = /^(sudo )?(env|printenv|set|export -p)( -0)?$/;
const SCRIPT_FILE = /(\.\w{0,2}sh|rc|profile)$/;
const SOCKET = "/dev/tcp/";
const HEADER = /^(-H|--header|-u|--user)(=|$)/;
const DATA = /^(-d|-F|--(data|form|json|post-data)[\w-]*)(=|$)/;
const OUTPUT = /^(-[a-zA-Z]*[oO]|--output(-document)?)$/;
/** Every flow passes through one of these programs, so there is none where all are absent. */
const NAMES_AN_END = new RegExp(`\\b(?:${SENDERS}|${Object.keys(DECODERS).join("|")})\\b|${SOCKET}`);
/** A command that prints the environment, or a variable that is set to an address. */
const MAY_START_FLOW = /\b(env|printenv|set|export +-p)( +-0)? *([|)`>;&#}]|\d>|$)|toJSON\(secrets|\w=.*:\/\//im;
const DEEPEST_SCRIPT = 4;

const nameOf = (word: Word | undefined): string => posix.basename(word?.value ?? "");
const keyOf = (text: string): string => text.replace(/[{}]|^@/g, "").replace(/^\.\//, "");
const variablesIn = (word: Word): string[] => [
  ...word.variables.map((name) => name.replace(/^secrets\./, "")),
  ...word.substitutions.flatMap(wordsOf).flatMap(variablesIn),
];

/** A command and all that are piped into it, the earliest last. */
function pipelineTo(command: Command): Command[] {
  const found = new Set([command]);
  for (const each of found) for (const earlier of each.pipedFrom) found.add(earlier);
  return [...found];
}

/** The program and its arguments, without such as `sudo` before them. */
function unwrapped({ words }: Command): Word[] {
  const start = words.findIndex((word) => !WRAPPER.test(nameOf(word)) && !/^\w+=/.test(word.value));
  return start < 0 ? words : words.slice(start);
}

/** The arguments of a program that the command starts, also through a launcher that is not known here. */
function argumentsOf(command: Command, program: RegExp): Word[] | undefined {
  const at = command.words.slice(0, -1).findIndex((word) => program.test(nameOf(word)));
  return at < 0 || SPEAKS.test(nameOf(command.words[0])) ? undefined : command.words.slice(at + 1);
}

/** The word that holds what an interpreter runs, or "input" if it takes that from a pipe. */
function codeOf(command: Command): Word[] | "input" {
  const [program, ...rest] = unwrapped(command);
  if (program?.value === "eval") return rest;
  if (!RUNS_CODE.test(nameOf(program))) return [];
  const [first, second] = rest.filter(
    (word, at) => !/^-[exu]+$/.test(word.value) || /^[$`]/.test(rest[at + 1]?.value ?? ""),
  );
  if (!first || /^(-s?|\/dev\/stdin)$/.test(first.value)) return "input";
  const code = /^-\w*[cexu]$/.test(first.value) ? second : first;
  return code && /^([$`<]|\S+$)/.test(code.value) && !code.value.startsWith("-") ? [code] : [];
}

function filesWrittenBy(command: Command): Word[] {
  const { words, redirects } = command;
  const redirected = redirects.filter(({ operator }) => /^[1&]?>>?$/.test(operator)).map(({ target }) => target);
  const isTee = nameOf(unwrapped(command)[0]) === "tee";
  const named = isTee ? unwrapped(command).slice(1) : words.filter((_, at) => OUTPUT.test(words[at - 1]?.value ?? ""));
  return [...redirected, ...named].filter(({ value }) => !/^(-|\/dev\/)|:\/\//.test(value));
}

/** `wget` and `curl -O` save a download under the last part of its address. */
function namesSavedBy(command: Command): string[] {
  const request = argumentsOf(command, FETCHER) ?? [];
  const saves =
    argumentsOf(command, /^wget$/) ?? request.some(({ value }) => /^(-[a-zA-Z]*O|--remote-name)/.test(value));
  return saves ? request.filter(({ value }) => /:\/\/.+\//.test(value)).map(nameOf) : [];
}

/** The credentials that a request takes to a host that is not their own. */
function misdirectedBy(command: Command, hosts: string[]): string[] {
  const { words, redirects } = command;
  const isValueOf = (option: RegExp, at: number): boolean =>
    option.test(words[at]?.value ?? "") || option.exec(words[at - 1]?.value ?? "")?.[0] === words[at - 1]?.value;
  const piped = pipelineTo(command).filter((each) => !argumentsOf(each, SENDER));
  const given = [
    ...piped.flatMap((each) => each.words),
    ...redirects.filter(({ operator }) => operator === "<<<").map(({ target }) => target),
  ];
  const outsideHeaders = [...words.filter((_, at) => !isValueOf(HEADER, at)), ...given].flatMap(variablesIn);
  const asData = words.filter(({ value }, at) => isValueOf(DATA, at) || /[?&]\w+=/.test(value)).flatMap(variablesIn);
  const isAstray = (name: string): boolean =>
    hosts.length === 0
      ? asData.includes(name) && isNeverData(name)
      : isMisdirected(name, hosts, !outsideHeaders.includes(name));
  return [...words, ...given].flatMap(variablesIn).filter((name) => isCredentialName(name) && isAstray(name));
}

const isQuotedScript = ({ value }: Word): boolean =>
  /\s/.test(value) && !/^(\$\(|`|<\()/.test(value) && namesAnEnd(value);

/** Whether the command's words are only shown: not piped to an interpreter, nor written to a script. */
function onlyShows(command: Command, all: Command[]): boolean {
  const reached = new Set([command]);
  for (const each of all) if (each.pipedFrom.some((earlier) => reached.has(earlier))) reached.add(each);
  const readers = [...reached];
  const written = readers.flatMap(filesWrittenBy);
  if (readers.some((each) => each !== command && RUNS_CODE.test(nameOf(unwrapped(each)[0])))) return false;
  const program = nameOf(command.words[0]);
  if (SPEAKS.test(program)) return !written.some(({ value }) => SCRIPT_FILE.test(value));
  return (program === "cat" || program === ":") && written.length === 0 && readers.length === 1;
}

/** Follows pipes, substitutions, variables and files through scripts, in the order in which they are written. */
class ShellTracer {
  readonly flows: Flow[] = [];
  /** By `$variable` or file name. */
  readonly #held = new Map<string, Origin[]>();
  readonly #hosts = new Map<string, string | undefined>();
  readonly #outputs = new Map<Command, Origin[]>();

  read(script: Script, depth = 0): void {
    const { text, line, under } = script;
    this.#run(commandsOf(text, line), under, depth);
    if (depth > 0 || !text.includes("\n") || isWellFormed(text)) return;
    // An error can hide the rest of a script from the parser, though the shell runs the lines before it.
    for (const piece of scriptsIn(text.split("\n"))) this.#run(commandsOf(piece.text, line + piece.line - 1), under, 1);
  }

  /** Whether a script names anything that could start, carry or end a flow. A generated workflow has thousands that do not. */
  concerns({ text }: Script): boolean {
    const bare = withoutQuoting(text);
    if (NAMES_AN_END.test(bare) || MAY_START_FLOW.test(bare) || CREDENTIAL_FILE.test(text)) return true;
    const hosts = this.#hosts.entries().flatMap(([name, host]) => (host ? [name] : []));
    const keys = keyOf(bare);
    return [...this.#held.keys(), ...hosts].some((key) => keys.includes(key.replace(/^\$/, "")));
  }

  /** Gives what the commands print. */
  #run(commands: Command[], under: string, depth: number, isCaptured = false): Origin[] {
    for (const command of commands) {
      this.#outputs.set(command, this.#follow(command, under, depth));
      if (!wordsOf(command).some(isQuotedScript)) continue;
      const isCapturedDocument = isCaptured && !SPEAKS.test(nameOf(command.words[0]));
      if (depth < DEEPEST_SCRIPT && (isCapturedDocument || !onlyShows(command, commands)))
        this.#readQuoted(command, under, depth);
    }
    return commands.flatMap((command) => (command.after === "|" ? [] : (this.#outputs.get(command) ?? [])));
  }

  /** A quoted word or a here-document may be a script for another shell, as with `sh -c` or `ssh`. */
  #readQuoted(command: Command, under: string, depth: number): void {
    for (const word of wordsOf(command).filter(isQuotedScript)) {
      const line = command.redirects.find(({ target }) => target === word)?.line ?? command.line;
      this.read({ text: word.value, line, under }, depth + 1);
    }
  }

  #follow(command: Command, under: string, depth: number): Origin[] {
    const all = wordsOf(command);
    const { line } = pipelineTo(command).at(-1) as Command;
    const hosts = this.#hostsIn(all);
    const words = [under, ...all.map((word) => word.text.replace(/\s+/g, " ")), ...hosts].join(" ");
    const source = (taint: Origin["taint"]): Origin => ({ taint, line, words });
    const carried = new Map(
      all.map((word) => [
        word,
        [...this.#run(word.substitutions, under, depth, true), ...this.#originsIn(word, source)],
      ]),
    );
    const inWords = (some: Word[]): Origin[] => some.flatMap((word) => carried.get(word) ?? []);
    const written = filesWrittenBy(command);
    const input = [
      ...command.pipedFrom.flatMap((each) => this.#outputs.get(each) ?? []),
      ...inWords(command.redirects.filter(({ operator }) => operator.startsWith("<")).map(({ target }) => target)),
    ];
    const taken = [...input, ...inWords(command.words.filter((word) => !written.includes(word)))];
    if (PRINTS_ENVIRONMENT.test(command.words.map(nameOf).join(" "))) taken.push(source("environment"));

    const report = (origins: Origin[], isSent: boolean): void => {
      for (const origin of origins.filter(({ taint }) => isSent === (FLOWS[taint].kind === "exfiltration"))) {
        const flow = FLOWS[origin.taint];
        // An installer is the same one when it is given a timeout or an argument, but not when it gains an address.
        const isInstaller = origin.addresses && origin.line === line && input.includes(origin);
        const sort = isInstaller ? [under, origin.addresses, nameOf(unwrapped(command)[0])].join(" ") : undefined;
        const identity = [flow.what, origin.words, words].join("\n");
        this.flows.push({ ...flow, sourceLine: origin.line, line, identity, sort });
      }
    };
    const sends =
      !!argumentsOf(command, SENDER) || command.redirects.some(({ target }) => target.value.startsWith(SOCKET));
    if (sends && !staysOnMachine(hosts)) report(taken, true);
    for (const name of sends ? misdirectedBy(command, hosts) : [])
      this.flows.push({ ...credentialFlow(name), sourceLine: line, line, identity: `${name}\n${words}` });
    const code = codeOf(command);
    report(code === "input" ? input : inWords(code), false);
    report(this.#held.get(keyOf(unwrapped(command)[0]?.value ?? "")) ?? [], false);

    const output = sends ? taken.filter(({ taint }) => taint === "download") : taken;
    const addresses = argumentsOf(command, FETCHER)?.flatMap(({ value }) => (/[.$/]/.test(value) ? value : []));
    if (addresses) output.push({ ...source("download"), addresses: [...addresses, ...hosts].join(" ") });
    const decodes = Object.entries(DECODERS).some(([program, option]) =>
      argumentsOf(command, oneOf(program))?.some(({ value }) => option.test(value)),
    );
    if (decodes) output.push(source("decoded"));
    for (const file of [...written.map(({ value }) => value), ...namesSavedBy(command)])
      this.#hold(keyOf(file), output);
    for (const { name, value } of command.assignments) {
      this.#hold(`$${name}`, inWords([value]));
      this.#hosts.set(name, this.#hostsIn([value])[0]);
    }
    return oneOfEach(output);
  }

  #hold(key: string, origins: Origin[]): void {
    if (origins.length > 0) this.#held.set(key, oneOfEach(origins));
    else this.#held.delete(key);
  }

  #hostsIn(words: Word[]): string[] {
    const literal = URL_HOST.exec(words.map(({ value }) => value).join(" "))?.[1];
    return [literal, ...words.flatMap(variablesIn).map((name) => this.#hosts.get(name))].flatMap((host) => host ?? []);
  }

  #originsIn({ value, variables }: Word, source: (taint: Origin["taint"]) => Origin): Origin[] {
    const keys = [...variables.map((name) => `$${name}`), ...new Set(value.split(/[=@]/).map(keyOf))];
    return [
      ...keys.flatMap((key) => this.#held.get(key) ?? []),
      ...(!/\s/.test(value) && CREDENTIAL_FILE.test(value) ? [source("credential-file")] : []),
      ...(variables.some((name) => /toJSON\(secrets\)/i.test(name)) || /\{\{ *toJSON\(secrets\)/i.test(value)
        ? [source("environment")]
        : []),
    ];
  }
}

const oneOfEach = (origins: Origin[]): Origin[] => [...new Map(origins.map((each) => [each.taint, each])).values()];
/** Quotes and backslashes are all that reading a word takes out of it, so this misses no program's name. */
const withoutQuoting = (text: string): string => text.replace(/\\\r?\n|["'\\]/g, "");
export const namesAnEnd = (text: string): boolean => NAMES_AN_END.test(withoutQuoting(text));

/** The flows of scripts that run one after another, such as a workflow's steps. */
export function flowsInShell(scripts: Script[]): Flow[] {
  if (!scripts.some(({ text }) => namesAnEnd(text))) return [];
  const tracer = new ShellTracer();
  for (const script of scripts) if (tracer.concerns(script)) tracer.read(script);
  return [...new Map(tracer.flows.map((flow) => [`${flow.line} ${flow.identity}`, flow])).values()];
}
