// Copies are made from the value itself, since one with this realm's prototype would differ for that alone.
const { types } = require("node:util");

const DAY_MS = 86_400_000;

/** Another value of the same type, or the same value where there is none. */
function wrong(value, depth = 0) {
  if (typeof value === "number") return Number.isFinite(value) && value + 1 !== value ? value + 1 : 0;
  if (typeof value === "bigint") return value + 1n;
  if (typeof value === "string") return value === "~" ? "~~" : "~";
  if (typeof value === "boolean") return !value;
  if (value === null || typeof value !== "object" || depth > 2) return value;
  if (Array.isArray(value)) return value.length > 0 ? value.slice(1) : value.concat("~");
  if (types.isDate(value)) return new value.constructor(value.getTime() + DAY_MS);
  if (types.isSet(value)) return new value.constructor(wrong([...value]));
  if (types.isMap(value)) return new value.constructor(value.size > 0 ? [...value].slice(1) : [["~", "~"]]);
  if (types.isRegExp(value)) return new value.constructor("(?!)", value.flags);
  if (types.isTypedArray(value)) return value.length > 0 ? value.map((each) => wrong(each)) : value;
  return withWrongFields(value, depth);
}

function withWrongFields(value, depth) {
  const prototype = Object.getPrototypeOf(value);
  const isPlain = prototype === null || Object.getPrototypeOf(prototype) === null;
  // An instance inside a value is more often a collaborator than data.
  if (!isPlain && depth > 0) return value;
  const fields = Object.getOwnPropertyDescriptors(value);
  const data = Object.values(fields).filter((field) => field.enumerable && "value" in field);
  const before = data.map((field) => field.value);
  for (const field of data) field.value = wrong(field.value, depth + 1);
  return data.some((field, index) => !Object.is(field.value, before[index])) ? Object.create(prototype, fields) : value;
}

module.exports = { wrong };
