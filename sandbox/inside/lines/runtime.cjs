// What JavaScript's wraps call. The folder holds `breakage`, the id that is switched on, and takes `hits`.
const { appendFileSync, readFileSync } = require("node:fs");

const isPlain = (value) => Object.getPrototypeOf(Object.getPrototypeOf(value) ?? {}) === null;

/** Another value of the same type, where there is one. */
function wrong(value, depth = 0) {
  if (typeof value === "number") return Number.isFinite(value) ? value + 1 : 0;
  if (typeof value === "bigint") return value + 1n;
  if (typeof value === "string") return `~${value}`;
  if (typeof value === "boolean") return !value;
  if (value === null || typeof value !== "object" || depth > 1) return value;
  if (Array.isArray(value)) return value.length > 0 ? value.slice(1) : ["~"];
  if (value instanceof Date) return new Date(value.getTime() + 86_400_000);
  if (value instanceof Set || value instanceof Map) return new value.constructor([...value].slice(1));
  if (!isPlain(value)) return depth > 0 ? value : undefined;
  const entries = Object.entries(value).map(([key, each]) => [key, wrong(each, depth + 1)]);
  return entries.some(([key, each]) => each !== value[key]) ? Object.fromEntries(entries) : value;
}

module.exports = (folder) => {
  const active = Number(readFileSync(`${folder}/breakage`, "utf8"));
  const reported = new Set();

  function report(id) {
    const hit = `${id}\t${process.env.ASSAY_TEST ?? ""}\n`;
    if (!reported.has(hit)) appendFileSync(`${folder}/hits`, hit);
    reported.add(hit);
  }

  function broken(id, value) {
    if (typeof value?.then === "function" && value.catch) return value.then((each) => broken(id, each));
    const other = wrong(value);
    report(Object.is(other, value) ? -id : id);
    return other;
  }

  return {
    same: (value) => value,
    on(id) {
      if (active === 0 || active === id) report(id);
      return active === id;
    },
    value(id, value) {
      if (active === 0) report(id);
      return active === id ? broken(id, value) : value;
    },
  };
};
