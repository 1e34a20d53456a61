// Starts `csp serve` and Chromium once, and gives each test a fresh visitor. With SITE set to a
// folder that `build-static` wrote, the page comes from there, and the server only checks answers.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { loadLayout } from "../page/js/game/layouts.js";
import { findBrowser } from "./browser.js";
import { host } from "./host.js";
import { Visitor } from "./visitor.js";

export const { SITE } = process.env;
export const BINARY =
  process.env.CSP ?? fileURLToPath(new URL("../../target/debug/csp", import.meta.url));
const PATIENCE_MS = 30_000;

function addressOf(server) {
  return new Promise((resolve, reject) => {
    let said = "";
    server.stderr.on("data", (chunk) => {
      said += chunk;
      const address = said.match(/http:\/\/127\.0\.0\.1:\d+(?=\D)/);
      if (address) resolve(`${address[0]}/`);
    });
    server.on("error", reject);
    server.on("exit", () => reject(new Error(`${BINARY} stopped: ${said}`)));
  });
}

/** Gives the page's modules the layouts that the tests with no browser play on. */
async function loadLayouts() {
  const [{ fetch }, { signal }] = [globalThis, new AbortController()];
  globalThis.fetch = (url, init) => fetch(new URL(url, served), init);
  for (const box of ["2x2", "2x3", "3x3", "4x4"].map((text) => text.split("x").map(Number)))
    for (const variant of ["classic", "diagonal"]) await loadLayout({ box, variant }, signal);
  globalThis.fetch = fetch;
}

let server, site, browser;
/** The addresses of the page and of the server. */
export let address, served;

/** The server's answer. */
export const ask = (route, body) =>
  fetch(`${served}api/v1/${route}`, body && { method: "POST", body });

before(async () => {
  server = spawn(BINARY, ["serve", "--port", "0"], { stdio: ["ignore", "ignore", "pipe"] });
  served = await addressOf(server);
  site = SITE && (await host(SITE));
  address = site?.address ?? served;
  await loadLayouts();
  browser = await chromium.launch({
    executablePath: findBrowser("CHROMIUM", "chromium", "chromium-browser"),
    args: ["--disable-gpu", "--disable-quic"],
  });
});

after(async () => {
  server?.kill();
  site?.close();
  await browser?.close();
});

/**
 * A test in a browser profile of its own, which fails on any console error that it did not expect.
 * Motion is off unless the options say otherwise, as that is much quicker without a GPU.
 */
export function scenario(name, body, { skip, ...options } = {}) {
  test(name, { skip, timeout: 10 * PATIENCE_MS }, async () => {
    const context = await browser.newContext({
      baseURL: address,
      viewport: { width: 1280, height: 800 },
      reducedMotion: "reduce",
      // Keeping the whole site for each visitor would double the time.
      serviceWorkers: "block",
      permissions: ["clipboard-read", "clipboard-write"],
      ...options,
    });
    context.setDefaultTimeout(PATIENCE_MS);
    try {
      const visitor = new Visitor(await context.newPage(), Boolean(SITE));
      await body(visitor, visitor.page);
      assert.deepEqual(visitor.errors, []);
    } finally {
      await context.close();
    }
  });
}

export const SERVER_ONLY = { skip: Boolean(SITE) };
export const SITE_ONLY = { skip: !SITE };
