// A marker is a test's file and title as JSON, or only its file. Child processes inherit the one in $ASSAY_TEST.
const { executionAsyncResource } = require("node:async_hooks");

const { env } = process;
const { stringify } = JSON;
const markers = new WeakMap();

function markerOf(file, test) {
  if (!test) return stringify([file]);
  if (!markers.has(test)) markers.set(test, stringify([file, test.name]));
  return markers.get(test);
}

function inVitest({ filepath, current }) {
  return markerOf(filepath, current?.type === "test" && !current.concurrent && current);
}

/** A subtest cannot run without the test that starts it. After an `await`, only the file is known. */
function inNodeTest() {
  let outermost;
  for (let test = executionAsyncResource(); test?.parent; test = test.parent)
    if (test.constructor?.name === "Test") outermost = test;
  return outermost && env.ASSAY_TEST ? markerOf(JSON.parse(env.ASSAY_TEST)[0], outermost) : undefined;
}

/** Gives a function that tells which test is running in the realm of this global object. */
function markerIn(scope) {
  if (scope.Bun && !scope.__vitest_worker__) return () => env.ASSAY_TEST ?? "";
  if (scope.__vitest_worker__) return () => inVitest(scope.__vitest_worker__);
  const symbols = Object.getOwnPropertySymbols(scope);
  const named = (name) => scope[symbols.find(({ description }) => description === name)];
  const [file, circus] = [named("$$jest-matchers-object")?.state?.testPath, named("JEST_STATE_SYMBOL")];
  if (file) return () => markerOf(file, !circus?.currentlyRunningTest?.concurrent && circus?.currentlyRunningTest);
  return () => inNodeTest() ?? env.ASSAY_TEST ?? "";
}

module.exports = { markerIn };
