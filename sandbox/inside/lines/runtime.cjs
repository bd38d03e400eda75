// What JavaScript's wraps call. The folder holds `breakage`, the id that is switched on, and takes `hits`.
// Tests mock `fs`. These four call no other part of it, and are taken before any test can.
const { closeSync, openSync, readSync, writeSync } = require("node:fs");
const { markerIn } = require("./markers.cjs");
const { wrong } = require("./wrong.cjs");

const ENDLESS = 10_000_000;

function withFile(path, mode, use) {
  const descriptor = openSync(path, mode);
  try {
    return use(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** `scope` is the global object of the code that is broken, which may be in another realm. */
module.exports = (folder, scope) => {
  const bytes = Buffer.alloc(16);
  const length = withFile(`${folder}/breakage`, "r", (file) => readSync(file, bytes));
  const active = Number(bytes.toString("utf8", 0, length));
  const markerNow = active === 0 ? markerIn(scope) : () => "";
  const lastMarkers = new Map();
  let hits = 0;

  function report(id) {
    const marker = markerNow();
    if (lastMarkers.get(id) === marker) return;
    withFile(`${folder}/hits`, "a", (file) => writeSync(file, `${id}\t${marker}\n`));
    lastMarkers.set(id, marker);
  }

  function isOn(id) {
    if (active === 0) report(id);
    if (active === id && ++hits > ENDLESS) throw new RangeError("Assay ended an endless loop");
    return active === id;
  }

  function broken(id, value) {
    if (typeof value?.then === "function" && value.catch) return value.then((each) => broken(id, each));
    const other = wrong(value);
    report(Object.is(other, value) ? -id : id);
    if (typeof value !== "function") return other;
    // A function is wrong when its results are.
    return new Proxy(value, { apply: (...call) => broken(id, Reflect.apply(...call)) });
  }

  return {
    same: (value) => value,
    on(id) {
      if (!isOn(id)) return false;
      report(id);
      return true;
    },
    value: (id, value) => (isOn(id) ? broken(id, value) : value),
  };
};
