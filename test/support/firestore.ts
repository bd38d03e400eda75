import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { freePort } from "../../demo/installed-app.ts";

const EMULATOR =
  process.env.FIRESTORE_EMULATOR_JAR ??
  "/usr/lib/google-cloud-sdk/platform/cloud-firestore-emulator/cloud-firestore-emulator.jar";
const MAIN_CLASS = "com.google.cloud.datastore.emulator.firestore.CloudFirestore";

export const hasFirestoreEmulator = existsSync(EMULATOR);

if (!hasFirestoreEmulator) {
  process.stderr.write(
    "\n!!! FIRESTORE TESTS SKIPPED: install google-cloud-cli-firestore-emulator, or set FIRESTORE_EMULATOR_JAR !!!\n\n",
  );
}

/** Google's emulator on loopback. The SDK reads its address from this process's environment, so that is set too. */
export async function startFirestore() {
  const port = await freePort();
  // Java is started directly, because the emulator's own script would leave it running when killed.
  const java = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Duser.language=en", "-cp", EMULATOR, MAIN_CLASS];
  const emulator = spawn("java", [...java, "start", "--host=127.0.0.1", `--port=${port}`]);
  const exited = once(emulator, "exit");
  let output = "";
  await new Promise((resolve, reject) => {
    const watch = (chunk: Buffer) => {
      output = (output + chunk).slice(-4000);
      if (output.includes("now running")) resolve(undefined);
    };
    emulator.stdout.on("data", watch);
    emulator.stderr.on("data", watch);
    exited.then(() => reject(new Error(`the Firestore emulator ended: ${output}`)), reject);
  });
  const host = { FIRESTORE_EMULATOR_HOST: `127.0.0.1:${port}`, METADATA_SERVER_DETECTION: "none" };
  Object.assign(process.env, host);
  const stop = async () => {
    emulator.kill("SIGKILL");
    await exited;
  };
  const pause = () => emulator.kill("SIGSTOP");
  const resume = () => emulator.kill("SIGCONT");
  return { pause, resume, env: { ...host, ASSAY_FIRESTORE_PROJECT: `demo-${randomUUID().slice(0, 8)}` }, stop };
}
