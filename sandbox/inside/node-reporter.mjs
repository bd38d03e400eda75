// A node:test reporter that writes one JSON event a line. It runs on the repository's Node, so it stays plain.
const KEPT = new Set(["test:enqueue", "test:start", "test:pass", "test:fail", "test:stderr"]);

/** An error that is no assertion's keeps its name, which tells a crash from a wrong value. */
function messageOf({ cause, message }) {
  if (!cause?.message) return message;
  return cause.name && cause.name !== "AssertionError" ? `${cause.name}: ${cause.message}` : cause.message;
}

export default async function* report(events) {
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
  yield '{"type":"end"}\n';
}
