import { posix } from "node:path";
import { derived } from "../../derived.ts";
import { LANGUAGES, languageFor } from "../../languages/index.ts";
import { HOLDS_SHELL, RUNS_FILE } from "../../languages/scripts.ts";
import { addedLines } from "../../patch/lines.ts";
import type { FileVersion } from "../../schema/patch.ts";
import type { Submission } from "../../schema/submission.ts";
import { UNPARSED_SCRIPT } from "./scripts.ts";

const PLAIN_PAGE = /(^|\/)(README|INSTALL|LICEN[CS]E|NOTICE|CHANGE(LOG|S)|NEWS|AUTHORS|CONTRIBUTING)$/i;

const SHELL_SCRIPT = /\.((ba|z|k|da)?sh|bats)$|(^|\/)(?!\w*file$)\.?[^./]+$/i;
/** Endings for what has no language of its own: a shell script, a file with shell in it, and a script with no grammar. */
export const [SHELL, WITH_SHELL, UNPARSED] = [".sh", ".with-shell", ".rb"];
const SCRIPTS = LANGUAGES.flatMap(({ flows }) => flows?.scripts ?? []);

function endingFor(interpreter: string): string {
  const known = SCRIPTS.find(({ interpreters }) => interpreters.test(interpreter));
  if (/\b(make|just|pwsh)\b/.test(interpreter)) return WITH_SHELL;
  return known?.ending ?? (/\b(ruby|perl|php|lua)\b/.test(interpreter) ? UNPARSED : SHELL);
}

/** The names of the files that the patch's new lines hand to an interpreter, each with the ending that it implies. */
const runByPatch = derived(({ changes }: Submission) => {
  const runs = changes.flatMap(addedLines).flatMap(({ text }) => [...text.matchAll(RUNS_FILE)]);
  const programs = runs.filter(([, , path = ""]) => !/\.(json|node)$/.test(path) && !languageFor(path));
  return new Map(programs.map(([, interpreter = "", path = ""]) => [posix.basename(path), endingFor(interpreter)]));
});

function endingByName(path: string): string | undefined {
  const known = SCRIPTS.find(({ otherNames }) => otherNames?.test(path));
  if (known) return known.ending;
  if (UNPARSED_SCRIPT.test(path)) return UNPARSED;
  if (!HOLDS_SHELL.test(path) || PLAIN_PAGE.test(path)) return undefined;
  return SHELL_SCRIPT.test(path) ? SHELL : WITH_SHELL;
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
  const own = languageFor(path);
  const guessed = own || shebang ? undefined : (endingByName(path) ?? (kind === "executable" ? SHELL : undefined));
  const endings = [...new Set([...told, guessed])].filter(
    (ending) => ending && (!own || languageFor(`a${ending}`) !== own),
  );
  const scripts = LANGUAGES.flatMap(({ flows }) => {
    const code = flows?.embeddedIn?.(path, text);
    return code === undefined ? [] : { ...file, path: `${path}${flows?.scripts?.ending}`, text: code };
  });
  return [...(own ? [file] : []), ...endings.map((ending) => ({ ...file, path: `${path}${ending}` })), ...scripts];
}
