// Checks that changed files parse, and that their imports, names and members resolve. It reads its request from stdin.
import { readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import { api, isDeclarations, isTypeScript } from "./compiler.mjs";
import { crashOf } from "./crashes.mjs";
import { entryFaults, importFaults, shippingFaults } from "./imports.mjs";
import { compilersNameFor, shippedBy } from "./modules.mjs";
import { commonJsFaults } from "./names.mjs";
import { isDeclared, packageOf } from "./packages.mjs";
import { coverageBy, settingsFor } from "./settings.mjs";
import { jsonFault, syntaxFault } from "./syntax.mjs";
import { files, isBesideTests, isData, isFile, isNodeScript, isTest, SOURCE, sources, TREE, textOf } from "./tree.mjs";
import { usersOf } from "./users.mjs";

const request = JSON.parse(readFileSync(0, "utf8"));
const whole = (path) => join(TREE, path);
const changed = request.changed.map(whole);
const isCovered = coverageBy(request.compilers.map((call) => ({ ...call, projects: call.projects.map(whole) })));

const isShipped = (path) => shippedBy(packageOf(path)).all.has(path);
const isFlow = (path) =>
  !isTypeScript(path) &&
  (/@(no)?flow\b/.test(textOf(path)) || isDeclared(path, (name) => /^flow-bin$|-flow(-|$)/.test(name)));
const isCode = (path) =>
  isFile(path) &&
  (SOURCE.test(path) || isNodeScript(path)) &&
  !isFlow(path) &&
  (!(isData(path) || isBesideTests(path)) || isShipped(path));

const faults = [];
const tell = (path, found) => faults.push(...found.filter(Boolean).map((each) => ({ path, ...each })));

/** Tells of the files that do not parse, and returns the others. */
function parsing(paths) {
  if (paths.length === 0) return [];
  for (const path of paths.filter((each) => !SOURCE.test(each))) writeFileSync(compilersNameFor(path), textOf(path));
  const options = { ...settingsFor(TREE).options, noResolve: true, noLib: true, lib: undefined };
  const program = api.createProgram(paths.map(compilersNameFor), options);
  return paths.filter((path) => {
    const fault = syntaxFault(path, program.getSyntacticDiagnostics(compilersNameFor(path)));
    tell(path, [fault]);
    return !fault;
  });
}

function compile(paths, { options }) {
  const ambient = sources.filter(
    (path) => !isData(path) && (isDeclarations(path) || /\bdeclare global\b/.test(textOf(path))),
  );
  const program = api.createProgram([...new Set([...paths.map(compilersNameFor), ...ambient])], options);
  const { checker } = program.getProject();
  for (const path of paths) {
    const name = compilersNameFor(path);
    const said = program.getSemanticDiagnostics(name);
    tell(
      path,
      said.map((each) => crashOf(each, path, program.getSourceFile(name), checker)),
    );
  }
}

const manifests = changed.filter((path) => basename(path) === "package.json");
for (const path of changed.filter(
  (each) => each.endsWith(".json") && files.has(each) && !isData(each) && !isTest(each),
)) {
  if (!request.added.includes(relative(TREE, path)) || /^(package|[jt]sconfig)\b/.test(basename(path)))
    tell(path, [jsonFault(path)]);
}

const modules = changed.filter((path) => !manifests.includes(path));
const parsed = parsing([...modules, ...usersOf(modules)].filter(isCode)).filter((path) => !isDeclarations(path));

const declared = new RegExp(`["'](${request.declared.map(RegExp.escape).join("|")})["'/]`);
const dependents = sources.filter(
  (path) => manifests.some((each) => path.startsWith(`${dirname(each)}/`)) && declared.test(textOf(path)),
);
for (const path of new Set([...parsed, ...dependents.filter((each) => isCode(each) && !isDeclarations(each))])) {
  tell(path, importFaults(path, { changed: new Set(changed), declared: request.declared }));
}
for (const owner of new Set(
  changed.filter((path) => !isData(path) && !isTest(path)).flatMap((path) => packageOf(path) ?? []),
)) {
  faults.push(...shippingFaults(owner), ...entryFaults(owner));
}

// A test's run shows what crashes in it, and it may call what is not there on purpose.
const product = parsed.filter((path) => !isTest(path) || isShipped(path));
for (const path of product) tell(path, commonJsFaults(path));
for (const [settings, paths] of Map.groupBy(
  product.filter((path) => !isCovered(path)),
  settingsFor,
))
  compile(paths, settings);

const report = faults.map((fault) => ({ ...fault, path: relative(TREE, fault.path) }));
writeFileSync(join(process.env.ASSAY_OUT, "floor.json"), JSON.stringify(report));
api.close();
