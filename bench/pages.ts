/**
 * Times, in Chromium through `assay ui`, how soon the inbox with 10,000 tasks and a task with a 5,000-line diff are
 * usable. Exits with 1 if any visit takes longer than the target.
 *
 *   script/node bench/pages.ts
 */
import { once } from "node:events";
import { mkdtempDisposableSync } from "node:fs";
import { loadavg, tmpdir } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import type { Browser } from "playwright-core";
import { launchBrowser } from "../test/support/browser.ts";
import { ASSAY, median } from "./assay.ts";
import { copyTask, heldTask } from "./pages/trail.ts";

const TASKS = 10_000;
const DIFF_LINES = 5000;
const LATER_VISITS = 5;
const TARGET_MS = 1000;
/** The time since navigation began, once the page has been painted and its thread is free again. */
const AFTER_NEXT_FRAME =
  "new Promise((done) => requestAnimationFrame(() => setTimeout(() => done(performance.now()))))";

using scratch = mkdtempDisposableSync(join(tmpdir(), "assay-bench-"));
const data = join(scratch.path, "data");
const large = await heldTask(join(scratch.path, "large"), data, DIFF_LINES);
await copyTask(data, await heldTask(join(scratch.path, "small"), data, 50), TASKS - 2);

await using browser = await launchBrowser();
const ui = execa(ASSAY, ["ui", "--data", data], { reject: false, stderr: "inherit" });
try {
  const [started] = await Promise.race([once(ui.stdout, "data"), ui.then(() => [""])]);
  const url = String(started).match(/http:\S+/)?.[0];
  if (!url) throw new Error("`assay ui` did not start");
  await measure(browser, "inbox", url, "10,000 tasks");
  await measure(browser, "task", `${url}/tasks/${large}`, "scale9x99");
  console.log(`load average ${loadavg()[0]?.toFixed(1)}`);
} finally {
  ui.kill();
  await ui;
}

async function measure(browser: Browser, name: string, url: string, expected: string): Promise<void> {
  const times: number[] = [];
  while (times.length <= LATER_VISITS) times.push(await visit(browser, url, expected));
  const [first, ...later] = times;
  console.log(`${name}: first visit ${first} ms; later median ${median(later)} ms, slowest ${Math.max(...later)} ms`);
  if (Math.max(...times) > TARGET_MS) process.exitCode = 1;
}

/** Each visit has a profile of its own, so the browser has nothing cached. */
async function visit(browser: Browser, url: string, expected: string): Promise<number> {
  await using page = await browser.newPage();
  await page.goto(url);
  const milliseconds = Math.round(await page.evaluate<number>(AFTER_NEXT_FRAME));
  if (!(await page.textContent("main"))?.includes(expected)) throw new Error(`${url} does not show "${expected}"`);
  return milliseconds;
}
