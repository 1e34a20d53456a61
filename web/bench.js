// Times the static site's solver in Chromium beside the command, on the same files.
//
//     node web/bench.js SITE CSP QUESTION:FILE...
//
// A question is solve, count, explain or rate. Each time is the least CPU time of five alternating
// runs, on one thread. Both sides read the file and write JSON. The command's time includes its start.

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
  const { content: version } = document.querySelector('meta[name="csp-version"]');
  const { ask } = await import(new URL(`${version}/wasm/js/ask.js`, location.href).href);
  /** @type {(route: string, body: string) => Promise<Uint8Array>} */
  const send = async (route, body) => {
    const reply = await ask({ route, query: "", body: new TextEncoder().encode(body) });
    if (reply.status !== 200) throw new Error(new TextDecoder().decode(reply.body));
    return reply.body;
  };
  if (question === "solve") return void (await send("game/solve-all", text));
  const { records } = JSON.parse(new TextDecoder().decode(await send("game/read", text)));
  for (const { game } of records) await send(`game/${question}`, JSON.stringify(game));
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
  const words = [binary, "sudoku", question, "--threads=1", "--format=json", file];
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
