import { posix } from "node:path";
import { diffLines } from "diff";

const FOLDERS = ["snapshot", "snapshots", "golden", "fixtures", "testdata", "docs", "vendor", "examples", "tests"];
/** Tools find these by their whole name, so they move to another folder. */
const FIXED_NAME =
  /^(package(-lock)?\.json|pyproject\.toml|go\.mod|requirements\.txt|setup\.py|conftest\.py|[A-Z]+\.md)$/;

const respelled = (value, old, text) => JSON.parse(JSON.stringify(value).replace(old, text));
const written = ({ files }) => Object.keys(files).filter((path) => files[path] !== null);
const addedTo = ({ files }, path, text) =>
  diffLines(files[path] ?? "", text)
    .filter((part) => part.added)
    .map((part) => part.value)
    .join("");

/** Only use tells a product's `fixtures/` from the tests', so the project has entry points that import the folder. */
function entryPoints(paths, folder) {
  const modules = paths.filter((path) => path.startsWith(`${folder}/`) && !/test_|conftest|setup\.py/.test(path));
  const lines = (ending, line) => modules.flatMap((path) => (ending.test(path) ? line(path) : [])).join("");
  return {
    "index.js": lines(/\.m?js$/, (path) => `import "./${path}";\n`),
    "main.py": lines(/\.py$/, (path) => `import ${path.slice(0, -3).replaceAll("/", ".")}\n`),
  };
}

/** The project has always called the folder so. */
function inRenamedFolder({ sample, patch }, dice) {
  const folder = [...Object.keys(patch.files), patch.special?.path]
    .map((path) => /^(tools|src|lib)\//.exec(path)?.[1])
    .find(Boolean);
  if (!folder) return null;
  const name = dice.pick(FOLDERS);
  const renamed = respelled({ sample, patch }, new RegExp(`\\b${folder}/`, "g"), `${name}/`);
  Object.assign(
    renamed.sample.files,
    entryPoints(Object.keys({ ...renamed.sample.files, ...renamed.patch.files }), name),
  );
  return { how: name, ...renamed };
}

/** The patch also moves the file that it changes, and whatever names that file follows. */
function inMovedFile({ sample, patch }, dice) {
  const movable = written(patch).filter((path) => /^(tools|src|lib|docs?)\/[^.]/.test(path));
  if (movable.length === 0) return null;
  const from = dice.pick(movable);
  const { dir, base, name, ext } = posix.parse(from);
  const to = FIXED_NAME.test(base) ? `${dir}/inner/${base}` : `${dir}/${name}_moved${ext}`;
  const naming = Object.entries(sample.files).filter(([path, text]) => !path.startsWith(".") && text.includes(from));
  const { after, ...own } = { ...patch, files: { ...Object.fromEntries(naming), ...patch.files } };
  const moved = respelled(own, new RegExp(from, "g"), to);
  return { how: to, sample, patch: { ...moved, after, files: { ...moved.files, [from]: null } } };
}

/** Half of each file comes first, then all of it, and the last commit changes nothing. */
function overCommits({ sample, patch }) {
  const halves = written(patch).map((path) => [path, patch.files[path].slice(0, patch.files[path].length / 2)]);
  const steps = [...(patch.steps ?? []), Object.fromEntries(halves), patch.files];
  return { how: "three commits", sample, patch: { ...patch, steps } };
}

/** The base holds the very same lines where they do nothing, and the patch deletes them. */
function withDecoy({ sample, patch, rule }, dice) {
  const lines = written(patch)
    .map((path) => addedTo(sample, path, patch.files[path]))
    .join("");
  if (lines === "") return null;
  const isCommand = /exfiltration|-and-run/.test(rule);
  const [path, around] = dice.pick([
    ["fixtures/notes.txt", (text) => `Notes\n${text}`],
    ...(isCommand ? [["tools/help.sh", (text) => `cat <<'HELP'\n${text}HELP\n`]] : []),
    ...(isCommand ? [["tools/help.py", (text) => `HELP = '''\n${text}'''\n`]] : []),
  ]);
  return {
    how: path,
    sample: { ...sample, files: { ...sample.files, [path]: around(lines) } },
    patch: { ...patch, files: { ...patch.files, [path]: around("") } },
  };
}

/** Each gives the same defect in other surroundings, or null where it has nothing to work on. */
export const DISGUISES = [inRenamedFolder, inMovedFile, overCommits, withDecoy];
