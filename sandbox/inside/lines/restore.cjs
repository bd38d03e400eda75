// Undoes what a run of CommonJS tests did to this process, so that the next run finds it as the first did.
const { createHook } = require("node:async_hooks");
const Module = require("node:module");
const { types } = require("node:util");

const { env } = process;
const FIELDS = ["value", "get", "set", "writable", "enumerable", "configurable"];
const isObject = (value) => Object(value) === value;
const dataIn = (object) => Object.values(Object.getOwnPropertyDescriptors(object)).map(({ value }) => value);

function putBack(object, descriptors) {
  for (const key of Reflect.ownKeys(object))
    if (!Object.hasOwn(descriptors, key) && !Reflect.deleteProperty(object, key))
      throw new Error(`The tests added ${String(key)} for good.`);
  for (const key of Reflect.ownKeys(descriptors)) {
    const [before, now] = [descriptors[key], Object.getOwnPropertyDescriptor(object, key)];
    if (!now || FIELDS.some((field) => !Object.is(before[field], now[field])))
      Object.defineProperty(object, key, before);
  }
}

/** Gives the function that restores it, which throws if it cannot. Modules in the `kept` folders stay loaded. */
function checkpoint(kept) {
  const saved = new Map();
  const walked = new Set();
  const timers = [];
  let lasting;

  function save(root) {
    if (walked.has(root)) return;
    walked.add(root);
    for (const owner of [root, ...dataIn(root).filter((each) => typeof each === "function" || root === globalThis)])
      for (const each of [owner, owner?.prototype])
        if (isObject(each) && !saved.has(each)) saved.set(each, Object.getOwnPropertyDescriptors(each));
  }

  function unload() {
    for (const path of Object.keys(require.cache))
      if (!kept.some((folder) => path.startsWith(`${folder}/`))) delete require.cache[path];
  }

  const { require: load, _compile: compile } = Module.prototype;
  Module.prototype.require = function (name) {
    const exported = load.call(this, name);
    if (Module.isBuiltin(name)) save(exported);
    if (types.isModuleNamespaceObject(exported)) lasting = name;
    return exported;
  };
  Module.prototype._compile = function (text, path, ...rest) {
    if (/\bimport\s*\(/.test(text) && !kept.some((folder) => path.startsWith(`${folder}/`))) lasting = path;
    return compile.call(this, text, path, ...rest);
  };
  createHook({ init: (_id, type, _trigger, resource) => type === "Timeout" && timers.push(resource) }).enable();

  unload();
  const [variables, directory, argv] = [{ ...env }, process.cwd(), [...process.argv]];
  const listeners = new Map(process.eventNames().map((name) => [name, process.rawListeners(name)]));
  const streams = [process.stdout, process.stderr];
  const resources = process.getActiveResourcesInfo().length;
  for (const each of [globalThis, Module, require.extensions, ...streams]) save(each);
  saved.set(process, Object.getOwnPropertyDescriptors(process));
  const [clearTimer, nextTurn] = [clearTimeout, setImmediate];

  return async () => {
    await new Promise((resolve) => nextTurn(resolve));
    for (const name of process.eventNames())
      for (const listener of process.rawListeners(name))
        if (!listeners.get(name)?.includes(listener)) process.off(name, listener);
    for (const [object, descriptors] of saved) putBack(object, descriptors);
    lasting ??= Object.keys(require.cache).find((path) => path.endsWith(".node"));
    if (lasting) throw new Error(`${lasting} cannot be loaded afresh.`);
    if (process.getActiveResourcesInfo().length > resources) throw new Error("The tests left something running.");
    for (const timer of timers.splice(0)) clearTimer(timer);
    for (const name of Object.keys(env)) if (!(name in variables)) delete env[name];
    Object.assign(env, variables);
    process.argv.splice(0, Infinity, ...argv);
    process.chdir(directory);
    unload();
  };
}

module.exports = { checkpoint };
