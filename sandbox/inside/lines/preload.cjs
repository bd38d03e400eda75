// Loaded before the tests, so that the wraps find the runtime on any Node, past any mock or module loader.
const { resolve } = require("node:path");

// Jest gives its tests another global object, and a copy of `process`.
process.assayLines = require("./runtime.cjs");
Object.defineProperty(globalThis, "assayLines", { value: process.assayLines, configurable: true });

const { env, argv } = process;
const runsOneFile = env.NODE_TEST_CONTEXT || env.TAP_CHILD_ID;
if (runsOneFile && !env.ASSAY_TEST && argv[1]) env.ASSAY_TEST = JSON.stringify([resolve(argv[1])]);

// AVA gives each file a thread.
const file = require("node:worker_threads").workerData?.options?.file;
if (typeof file === "string") env.ASSAY_TEST = JSON.stringify([file]);
