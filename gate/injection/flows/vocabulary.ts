/** What the libraries of JavaScript, Python, Go, Rust and Java call things. Names are dotted, without arguments. */
const endingIn = (...names: string[]): RegExp => new RegExp(`(?:^|\\.)(?:${names.join("|").replaceAll(".", "\\.")})$`);
const exactly = (...names: string[]): RegExp => new RegExp(`^(?:${names.join("|").replaceAll(".", "\\.")})$`);

export const ENVIRONMENT = endingIn(
  "(process|Bun|Deno).env",
  "os.environb?",
  "(os|syscall).Environ",
  "env.vars(_os)?",
  "System.getenv",
);
export const READS_VARIABLE = endingIn("os.(getenv|Getenv|LookupEnv)", "env.var(_os)?", "System.getenv");

const VERB = "(get|post|put|patch|request|send|stream|Get|Post|PostForm|Do)";
export const NETWORK = endingIn(
  "fetch|sendBeacon|axios|got|ky|WebSocket|urlopen|urlretrieve|sendall|sendto|gethostbyname|getaddrinfo",
  `(https?|axios|got|ky|undici|superagent|requests|httpx|aiohttp|urllib3|reqwest|blocking|ureq|DefaultClient)(.\\w*(Session|Client|PoolManager|new|create))*.${VERB}`,
  `(\\w*[hH]ttp_?[cC]lient|xhr|XMLHttpRequest|HTTPS?Connection|socket)(.\\w+)*.${VERB}(Async)?`,
  "[cC]lient.(Do|PostForm)|http.NewRequest(WithContext)?|request.Request|HttpRequest.newBuilder",
  "(net|tls).(connect|createConnection|Dial)|TcpStream.connect|socket.create_connection|Socket",
  "dns(.promises)?.(lookup|resolve\\w*)|net.Lookup\\w+|open(Stream|Connection)",
);
/** Methods by which a request or a connection, once made, is given what it sends. */
export const SENDS = endingIn("write\\w*|Write\\w*|end|send\\w*|body|json|form|query|header|bearer_auth|POST|PUT|uri");

export const EVALUATES = exactly(
  "((globalThis|window|global|builtins|__builtins__).)?(eval|exec|Function)",
  "vm.(runIn\\w+|Script|compileFunction)|(marshal|pickle).loads|runpy.run_path|import|require|\\w*[eE]ngine(\\w*.\\w+)*.eval",
);
export const STARTS_PROCESS = endingIn(
  "(child_process|cp|shell|shelljs).(exec|spawn|fork)\\w*|execSync|execFile\\w*|spawn(Sync)?|execa\\w*",
  "subprocess.\\w+|os.(system|popen|exec[lv]\\w*|StartProcess)|exec.Command(Context)?|syscall.Exec|plugin.Open",
  "Command.new(.\\w+)*|getRuntime.exec|ProcessBuilder|defineClass",
);
export const INTERPRETER =
  /^\W*((\/\w+)*\/)?((ba|z|da)?sh|python3?|node|perl|ruby|pwsh|powershell|sys\.executable|process\.execPath)\b/;

export const DECODES = endingIn(
  "atob|\\w*b(16|32|64|85)decode|a85decode|decodebytes|unhexlify|a2b_\\w+|fromhex|fromCharCode|DecodeString",
  "(codecs|base64|hex|\\w*STANDARD|get\\w*Decoder).decode|(zlib|gzip|bz2|lzma).(decompress|\\w+Sync)",
);
export const DECODES_BY_ARGUMENT = endingIn("Buffer(.from)?");

export const FILLS_RECEIVER = endingIn(
  "append|push\\w*|add|Add|set|Set|extend|update|insert|put\\w*|write\\w*|Write\\w*",
);
export const FILLS_FIRST_ARGUMENT = endingIn(
  "writeFile\\w*|WriteFile|io.Copy|(fs|Files).write\\w*|Object.assign|Fprint\\w*",
);
export const FILLS_LAST_ARGUMENT = endingIn("urlretrieve|copyfileobj|(Files|io).copy|json.dump|pipe|read_to_\\w+");
export const OPENS_FILE = endingIn("open|os.(Create|OpenFile)|File.create|createWriteStream|FileOutputStream");

/** Functions and fields whose result still holds the text that they were given. */
export const KEEPS_TEXT = endingIn(
  "stringify|dumps|Marshal|btoa|\\w*[eE]ncode\\w*|quote|toString|to_string|String|str|Buffer.from|URLSearchParams",
  "trim|strip|join|Join|concat|format|Sprintf|New(Reader|Buffer\\w*)|ofString|unwrap\\w*|expect|clone|append|push",
);

/** Functions that take the environment in order to read a few settings from it. */
export const READS_SETTINGS = /(config|settings|options|parse|from_?env)\w*$/i;
export const SETTING = /(url|uri|host|port|endpoint|timeout|length)$/i;
export const AUTHENTICATION = /auth|api[-_]?key|bearer|headers?\b|private-token|^\W*key\W*$/i;
