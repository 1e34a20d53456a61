// Starts `csp serve` and Chromium once, and gives each test a fresh visitor.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { loadLayout } from "../page/js/game/layouts.js";
import { Visitor } from "./visitor.js";

const BINARY = process.env.CSP ?? fileURLToPath(new URL("../../target/debug/csp", import.meta.url));
const PATIENCE_MS = 30_000;

/** The browser that this environment variable names, or else the first of these on PATH. */
export function findBrowser(variable, ...names) {
  const places = (process.env.PATH ?? "").split(delimiter);
  const paths = names.flatMap((name) => places.map((place) => join(place, name)));
  const found = process.env[variable] ?? paths.find(existsSync);
  assert(found, `${names[0]} is not on PATH. Install it, or set ${variable}.`);
  return found;
}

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
  const { fetch } = globalThis;
  globalThis.fetch = (url, init) => fetch(new URL(url, address), init);
  for (const box of ["2x2", "2x3", "3x3", "4x4"].map((text) => text.split("x").map(Number)))
    for (const variant of ["classic", "diagonal"]) await loadLayout({ box, variant });
  globalThis.fetch = fetch;
}

let server, browser;
export let address;

before(async () => {
  server = spawn(BINARY, ["serve", "--port", "0"], { stdio: ["ignore", "ignore", "pipe"] });
  address = await addressOf(server);
  await loadLayouts();
  browser = await chromium.launch({
    executablePath: findBrowser("CHROMIUM", "chromium", "chromium-browser"),
    args: ["--disable-gpu", "--disable-quic"],
  });
});

after(async () => {
  server?.kill();
  await browser?.close();
});

/**
 * A test in a browser profile of its own, which fails on any console error that it did not expect.
 * Motion is off unless the options say otherwise, as that is much quicker without a GPU.
 */
export function scenario(name, body, options = {}) {
  test(name, async () => {
    const context = await browser.newContext({
      baseURL: address,
      viewport: { width: 1280, height: 800 },
      reducedMotion: "reduce",
      permissions: ["clipboard-read", "clipboard-write"],
      ...options,
    });
    context.setDefaultTimeout(PATIENCE_MS);
    try {
      const visitor = new Visitor(await context.newPage());
      await body(visitor, visitor.page);
      assert.deepEqual(visitor.errors, []);
    } finally {
      await context.close();
    }
  });
}
