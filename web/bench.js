// Times the static site's solver in Chromium beside the command, on the same files.
//
//     node web/bench.js SITE CSP QUESTION:FILE...
//
// A question is solve, count, explain or rate. Each time is the least CPU time of five alternating
// runs, on one thread. The module's includes reading the file and parsing the answers, and the command's
// includes its start.

import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { chromium } from "playwright-core";
import { findBrowser } from "./e2e/browser.js";
import { host } from "./e2e/host.js";

const RUNS = 5;

/**
 * This runs in the browser.
 * @param {string[]} job
 */
async function answer([question, text]) {
  const csp = await import(new URL("csp.js", location.href).href);
  if (question === "solve") await csp.solveAll(text);
  else for (const { game } of await csp.read(text)) await csp[question](game);
}

/**
 * @param {import("playwright-core").Page} page
 * @param {string[]} job
 */
async function timeModule(page, job) {
  const tools = await page.context().newCDPSession(page);
  await tools.send("Performance.enable");
  const spent = async () =>
    (await tools.send("Performance.getMetrics")).metrics.find(({ name }) => name === "ThreadTime");
  const before = await spent();
  await page.evaluate(answer, job);
  return (await spent()).value - before.value;
}

/**
 * @param {string} binary
 * @param {string} question
 * @param {string} file
 */
function timeCommand(binary, question, file) {
  const format = question === "solve" ? "line" : "json";
  const words = [binary, "sudoku", question, "--threads=1", `--format=${format}`, file];
  const script = 'TIMEFORMAT="%U %S"; time "$@" >/dev/null 2>&1';
  const { status, stderr } = spawnSync("bash", ["-c", script, "bash", ...words]);
  if (status !== 0) throw new Error(`${words.join(" ")} failed`);
  const [user, system] = `${stderr}`.split(" ").map(Number);
  return user + system;
}

const [folder, binary, ...jobs] = process.argv.slice(2);
const site = await host(folder);
const browser = await chromium.launch({
  executablePath: findBrowser("CHROMIUM", "chromium", "chromium-browser"),
});
const page = await browser.newPage({ serviceWorkers: "block" });
await page.goto(site.address);
for (const job of jobs) {
  const [question, file] = job.split(/:(.*)/);
  const text = readFileSync(file, "utf8");
  let [native, wasm] = [Infinity, Infinity];
  for (let run = 0; run < RUNS; run++) {
    native = Math.min(native, timeCommand(binary, question, file));
    wasm = Math.min(wasm, await timeModule(page, [question, text]));
  }
  const figures = `${native.toFixed(3)} s native, ${wasm.toFixed(3)} s in Chromium`;
  console.log(`${question} ${basename(file)}: ${figures}, ${(wasm / native).toFixed(2)} times`);
}
await browser.close();
site.close();
