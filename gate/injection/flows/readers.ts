import { posix } from "node:path";
import { derived } from "../../derived.ts";
import { addedLines } from "../../patch/lines.ts";
import type { FileVersion } from "../../schema/patch.ts";
import type { Submission } from "../../schema/submission.ts";
import { languageOf } from "../../syntax/parse.ts";
import { UNPARSED_SCRIPT } from "./scripts.ts";

/** The ending of the files that each interpreter runs. */
const INTERPRETERS: [names: RegExp, ending: string][] = [
  [/\b(python|pypy|uv)[\d.]*\b/, ".py"],
  [/\b(node|nodejs|deno|bun|tsx|zx|require)\b/, ".ts"],
  [/\b(ruby|perl|php|lua)\b/, ".rb"],
  [/\brust-script\b|\bcargo\b/, ".rs"],
  [/\bjava\b/, ".java"],
];
const HOLDS_SHELL =
  /\.(\w{0,4}sh|bats|ps[md]?1|bat|cmd|command|mk|just|ya?ml|toml|ini|cfg|conf|service|nix|tf|gradle|groovy|kts|cmake|spec)(\.(in|tmpl|tpl|j2))?$|(^|\/)(\.?[^./]+|(docker|container|make)file[^/]*|(package|composer|deno|tasks|\.?devcontainer)\.json)$|\.dockerfile$/i;
const PLAIN_PAGE = /(^|\/)(README|INSTALL|LICEN[CS]E|NOTICE|CHANGE(LOG|S)|NEWS|AUTHORS|CONTRIBUTING)$/i;
const HOLDS_SCRIPTS = /\.(html?|vue|svelte|astro)$/i;
const SCRIPT_ELEMENT = /(<script\b[^>]{0,500}>)([\s\S]*?)(?=<\/script|$)|[^<\n]+|</gi;
const RUNS_FILE =
  /(?<![\w.-])((?:ba|z|da)?sh|source|python[\d.]*|node|ruby|perl|require)(?: +|\()["']?([\w./-]+\.\w+)/g;

const endingFor = (interpreter: string): string =>
  INTERPRETERS.find(([names]) => names.test(interpreter))?.[1] ?? ".sh";

/** The names of the files that the patch's new lines hand to an interpreter, each with the ending that it implies. */
const runByPatch = derived(({ changes }: Submission) => {
  const runs = changes.flatMap(addedLines).flatMap(({ text }) => [...text.matchAll(RUNS_FILE)]);
  const programs = runs.filter(([, , path = ""]) => !/\.(json|node)$/.test(path) && !languageOf(path));
  return new Map(programs.map(([, interpreter = "", path = ""]) => [posix.basename(path), endingFor(interpreter)]));
});

function endingByName(path: string): string | undefined {
  if (/\.(pyw|pth)$/i.test(path)) return ".py";
  if (UNPARSED_SCRIPT.test(path)) return ".rb";
  return HOLDS_SHELL.test(path) && !PLAIN_PAGE.test(path) ? ".sh" : undefined;
}

/**
 * The programs that a file is or holds, each under a name whose ending tells its language. The file's own ending is
 * only one witness: its first line, its mode and what runs it are others.
 */
export function programsIn(file: FileVersion, submission: Submission): FileVersion[] {
  const { path, kind, text } = file;
  if (kind === "symlink" || text === null) return [];
  const shebang = /^\uFEFF?#!(?!\[).{0,200}/.exec(text)?.[0];
  const told = [shebang && endingFor(shebang), runByPatch(submission).get(posix.basename(path))];
  const own = languageOf(path);
  const guessed = own || shebang ? undefined : (endingByName(path) ?? (kind === "executable" ? ".sh" : undefined));
  const endings = [...new Set([...told, guessed])].filter(
    (ending) => ending && (!own || languageOf(`a${ending}`) !== own),
  );
  const scripts = HOLDS_SCRIPTS.test(path) ? [{ ...file, path: `${path}.ts`, text: scriptsOf(text) }] : [];
  return [...(own ? [file] : []), ...endings.map((ending) => ({ ...file, path: `${path}${ending}` })), ...scripts];
}

/** A page's scripts alone, on the lines where they stand. */
const scriptsOf = (page: string): string =>
  page.replace(SCRIPT_ELEMENT, (_, tag = "", script = "") => `${tag.replace(/[^\n]/g, "")}${script}`);
