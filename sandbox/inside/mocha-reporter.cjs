// A Mocha reporter that writes Jest's JSON format to $ASSAY_REPORT. It runs on the repository's Node, so it stays plain.
const { writeFileSync } = require("node:fs");
const { resolve } = require("node:path");

const report = process.env.ASSAY_REPORT;
const readChoice = () => ({
  wanted: JSON.parse(process.env.ASSAY_FILES || "[]").map((file) => resolve(file)),
  names: new RegExp(process.env.ASSAY_NAMES || ""),
});
let { wanted, names } = readChoice();
const loaded = new Set();
const loadErrors = new Map();
const describeError = (error) =>
  String(error?.stack?.includes(error.message) ? error.stack : (error?.message ?? error));

/** Every file loads, since one may set the others up. Compiled copies go by other names, and then all of them run. */
const isWanted = (file) => wanted.includes(file) || !wanted.some((each) => loaded.has(each));

/** Mocha gives up at the first file that does not load, which would hide every other file's results. */
function loadFilesOneByOne({ prototype }) {
  const { loadFiles, loadFilesAsync } = prototype;
  function* eachAlone(mocha) {
    const { files } = mocha;
    for (const file of files) {
      mocha.files = [file];
      loaded.add(resolve(file));
      yield (error) => loadErrors.set(resolve(file), describeError(error));
    }
    mocha.files = files;
  }
  prototype.loadFiles = function (done) {
    for (const record of eachAlone(this)) {
      try {
        loadFiles.call(this);
      } catch (error) {
        record(error);
      }
    }
    done?.();
  };
  if (!loadFilesAsync) return;
  prototype.loadFilesAsync = async function (...options) {
    for (const record of eachAlone(this)) await loadFilesAsync.apply(this, options).catch(record);
  };
}

const testsIn = (suite) => [...(suite.tests ?? []), ...(suite.suites ?? []).flatMap(testsIn)];
const groupsOf = ({ parent }) => (parent?.title ? [...groupsOf(parent), parent.title] : []);

/** Only a run on broken code picks tests by name, and stops at a failure. */
function narrow(suite) {
  suite.bail(Boolean(process.env.ASSAY_BAIL));
  suite.tests = suite.tests.filter(({ title }) => names.test(title));
  suite.suites.forEach(narrow);
}

/** Tells broken code which test is running. A suite's hooks speak for its whole file. */
function markTests(runner) {
  const mark = (...marker) => {
    process.env.ASSAY_TEST = marker[0] ? JSON.stringify(marker) : "";
  };
  runner.on("suite", ({ file }) => mark(file));
  runner.on("test", ({ file, title }) => mark(file, title));
  runner.on("test end", ({ file }) => mark(file));
}

function write(results, fileErrors) {
  const files = new Map();
  const entryOf = (name = "") =>
    files.get(name) ?? files.set(name, { name, status: "passed", assertionResults: [] }).get(name);
  for (const [test, result] of results) {
    entryOf(test.file).assertionResults.push({ ancestorTitles: groupsOf(test), title: test.title, ...result });
  }
  for (const [file, message] of fileErrors) Object.assign(entryOf(file), { status: "failed", message });
  writeFileSync(report, JSON.stringify({ testResults: [...files.values()] }));
}

module.exports = function Reporter(runner) {
  const root = runner.suite;
  root.suites = root.suites.filter(({ file }) => isWanted(file));
  root.tests = root.tests.filter(({ file }) => isWanted(file));
  narrow(root);
  if (process.assayLines) markTests(runner);
  const fileErrors = [...loadErrors].filter(([file]) => isWanted(file));
  const results = new Map();
  const fail = (test, message) => results.set(test, { status: "failed", failureMessages: [message] });
  const failUnrun = (suite, message) => {
    for (const test of testsIn(suite)) if (!results.has(test) && !test.state) fail(test, message);
  };
  let ended = false;

  runner.on("pass", (test) => results.has(test) || results.set(test, { status: "passed" }));
  runner.on("pending", (test) => results.set(test, { status: "skipped" }));
  runner.on("fail", (test, error) => {
    fail(test, describeError(error));
    if (test.type === "hook") failUnrun(test.parent, describeError(error));
  });
  runner.on("end", () => {
    ended = true;
    runner.failures += fileErrors.length;
  });
  runner.writeReport = () => {
    if (!ended) failUnrun(root, "The process exited before this test ended.");
    write(results, fileErrors);
  };
  process.on("exit", runner.writeReport);
};

/** For another run in the same process. */
module.exports.reset = () => {
  ({ wanted, names } = readChoice());
  loaded.clear();
  loadErrors.clear();
};

const isMocha = (exported) => typeof exported === "function" && exported.prototype?.loadFiles;
const Mocha = Object.values(require.cache)
  .flatMap(({ exports, filename }) => (filename?.includes("mocha") ? [exports, exports?.default] : []))
  .find(isMocha);
if (Mocha) loadFilesOneByOne(Mocha);
