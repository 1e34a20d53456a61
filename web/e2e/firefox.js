// One game in Firefox. Playwright needs its own build of that, so Puppeteer drives the installed one.

import assert from "node:assert/strict";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import puppeteer from "puppeteer-core";
import { findBrowser } from "./browser.js";
import { address, ask } from "./harness.js";
import { SMALL, linkTo } from "./visitor.js";

function launch(downloads) {
  return puppeteer.launch({
    browser: "firefox",
    executablePath: findBrowser("FIREFOX", "firefox-esr", "firefox"),
    defaultViewport: { width: 1280, height: 800 },
    // Puppeteer's profile turns off updates and telemetry. These stop the remaining requests.
    extraPrefsFirefox: {
      "network.dns.disabled": true,
      "network.proxy.type": 0,
      "network.captive-portal-service.enabled": false,
      "network.connectivity-service.enabled": false,
      "dom.push.connection.enabled": false,
      "browser.download.folderList": 2,
      "browser.download.dir": downloads,
      "browser.download.alwaysOpenPanel": false,
      "ui.prefersReducedMotion": 1,
    },
  });
}

/** A download's file is there, and empty, before it is done. */
async function downloaded(path, signal) {
  for (;;) {
    const text = await readFile(path, "utf8").catch(() => "");
    if (text) return text;
    await pause(50, undefined, { signal });
  }
}

test("Firefox plays, saves and reloads", { timeout: 180_000 }, async (t) => {
  const downloads = await mkdtemp(join(tmpdir(), "csp-firefox-"));
  const browser = await launch(downloads);
  t.after(async () => {
    await browser.close();
    await rm(downloads, { recursive: true });
  });
  const [page, errors] = [await browser.newPage(), []];
  page.on("pageerror", (error) => errors.push(error.message));
  const cellReads = (index, words) =>
    page.waitForSelector(`[data-cell="${index}"][aria-label$=", ${words}"]`);

  await page.goto(`${address}${linkTo(SMALL, "2x2")}`);
  await cellReads(2, "given 3");
  await page.click('[data-cell="1"]');
  await page.keyboard.press("2");
  await cellReads(1, "entry 2");

  await page.click("#tab-save");
  await page.click("#save-json");
  const body = await downloaded(join(downloads, "sudoku.json"), t.signal);
  const read = await ask("game/read", body);
  const { givens, entries } = (await read.json()).records[0].game;
  assert.deepEqual(
    [givens.slice(0, 4), entries.slice(0, 4)],
    [
      [1, 0, 3, 0],
      [0, 2, 0, 0],
    ],
  );

  assert.equal(page.url(), address, "the game must come back from storage, not from its link");
  await page.reload();
  await cellReads(1, "entry 2");
  assert.deepEqual(errors, []);
});
