// A node:test reporter that writes one JSON event a line. It runs on the repository's Node, so it stays plain.
import { writeFileSync } from "node:fs";

const END = '{"type":"end"}\n';
const KEPT = new Set(["test:enqueue", "test:start", "test:pass", "test:fail", "test:stderr"]);

/** An error that is no assertion's keeps its name, which tells a crash from a wrong value. */
function messageOf({ cause, message }) {
  if (!cause?.message) return message;
  return cause.name && cause.name !== "AssertionError" ? `${cause.name}: ${cause.message}` : cause.message;
}

async function* linesOf(events) {
  for await (const { type, data } of events) {
    if (!KEPT.has(type)) continue;
    const error = data.details?.error;
    const event = {
      type,
      name: data.name,
      file: data.file,
      line: data.line,
      nesting: data.nesting,
      suite: data.details?.type === "suite",
      skipped: [data.skip, data.todo].some((mark) => mark !== undefined && mark !== false),
      failure: error?.failureType,
      message: String(data.message ?? (error ? messageOf(error) : "")),
    };
    yield `${JSON.stringify(event)}\n`;
  }
  yield END;
}

/** Node cannot stop at the first failure, so this writes the report itself and ends the process. */
async function* untilFailure(events) {
  const lines = [];
  for await (const line of linesOf(events)) {
    lines.push(line);
    const { type, skipped } = JSON.parse(line);
    if (type !== "test:fail" || skipped) continue;
    const started = lines.filter((each) => JSON.parse(each).type !== "test:enqueue");
    writeFileSync(process.env.ASSAY_BAIL, started.join("") + END);
    process.exit(1);
  }
  yield* lines;
}

export default process.env.ASSAY_BAIL ? untilFailure : linesOf;
