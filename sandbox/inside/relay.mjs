// Runs an install with a loopback port that leads to the registry proxy's socket, the sandbox's only way out.
import { spawn } from "node:child_process";
import { connect, createServer } from "node:net";

const [socketPath, port, program, ...args] = process.argv.slice(2);

// Node opens these when it first closes a socket, which makes them non-blocking for the install too: a write that finds
// them full then fails, and uv aborts. Opened now, they are made blocking again as the install starts.
void [process.stdout, process.stderr];

createServer((client) => {
  const proxy = connect(socketPath);
  client.on("error", () => proxy.destroy()).pipe(proxy);
  proxy.on("error", () => client.destroy()).pipe(client);
}).listen(Number(port), "127.0.0.1", () => {
  spawn(program, args, { stdio: "inherit" }).on("exit", (code) => process.exit(code ?? 1));
});
