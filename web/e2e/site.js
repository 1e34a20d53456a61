// What only the static site does: load little, stop its workers, work offline and take updates.

import assert from "node:assert/strict";
import { cp, mkdtemp, readFile, readdir, rename, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { SITE, SITE_ONLY, ask, scenario } from "./harness.js";
import { host } from "./host.js";
import { HARD, Visitor, linkTo } from "./visitor.js";

const NEXT = "v-0123456789abcdef";

/** A scenario on a host of its own, with the service worker. */
function hosted(name, body, options = {}) {
  const run = async (you, page) => {
    const site = await host(SITE);
    try {
      await body(you, page, site);
    } finally {
      site.close();
    }
  };
  scenario(name, run, { ...SITE_ONLY, serviceWorkers: "allow", ...options });
}

const versionOf = (page) => page.getAttribute('meta[name="csp-version"]', "content");
const isKept = (page) => page.locator("#offline:not([hidden])").waitFor({ state: "attached" });

/** Publishes a copy of the site as another version, while `body` runs. */
async function withNextVersion(site, body) {
  const folder = await mkdtemp(join(tmpdir(), "csp-site-"));
  await cp(SITE, folder, { recursive: true });
  const version = (await readdir(folder)).find((name) => name.startsWith("v-"));
  await rename(join(folder, version), join(folder, NEXT));
  for (const path of ["index.html", "service-worker.js"].map((name) => join(folder, name)))
    await writeFile(path, (await readFile(path, "utf8")).replaceAll(version, NEXT));
  site.folder = folder;
  await body(folder).finally(() => rm(folder, { recursive: true }));
}

/** What the page does when the player comes back to it. */
const lookForUpdate = (page) =>
  page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));

async function printsPdf(you) {
  await you.tab("Save");
  const pdf = await you.download("Make a PDF");
  assert.match(await readFile(await pdf.path(), "latin1"), /^%PDF-/);
  await you.tab("Play");
}

hosted(
  "the first puzzle is played after at most 1 MB, before the solver",
  async (you, page, site) => {
    site.withheld = /solver|printer|banks/;
    await you.open(site.address);
    await you.sees("#caption", "Easy · 9×9");
    const empty = (await you.line()).indexOf(".");
    await you.press("Hint");
    await you.isTold("Fetching the solver");
    await you.press("Stop");
    await you.type(empty, "1");
    assert.equal((await you.line())[empty], "1");
    const size = site.sent.reduce((sum, { bytes }) => sum + gzipSync(bytes).length, 0);
    assert(size <= 1_000_000, `${size} bytes`);
  },
);

hosted(
  "a file that cannot be fetched gets a message, and is fetched at the next try",
  async (you, page, site) => {
    you.expectError(/Failed to load resource/);
    await you.open(site.address);
    await you.press("Hint");
    await you.sees("#hint-text", "Look at");
    site.isDown = true;
    await page.selectOption("#new-size", "16");
    await you.press("New puzzle");
    await you.isTold("cannot be fetched");
    await you.tab("Save");
    await you.press("Make a PDF");
    await you.isTold("cannot be fetched");
    site.isDown = false;
    await printsPdf(you);
    await you.press("New puzzle");
    await you.sees("#caption", "16×16");
  },
  { serviceWorkers: "block" },
);

hosted(
  "a variant's link needs no solver, and stays in the address until it has opened",
  async (you, page, site) => {
    you.expectError(/Failed to load resource/);
    const { game } = await (await ask("game/new?variant=killer&side=6&seed=1")).json();
    const link = await (await ask("game/convert?format=link", JSON.stringify(game))).text();
    site.withheld = /solver|printer|banks/;
    await page.route("**/board_bg.wasm", (route) => route.abort());
    await page.goto(site.address + new URL(link).hash);
    await you.isTold("cannot be fetched");
    await page.unrouteAll();
    await you.reload();
    await you.sees("#caption", "Shared · 6×6");
    await page.waitForURL(site.address);
  },
  { serviceWorkers: "block" },
);

scenario(
  "a browser with no WebAssembly is told so",
  async (you, page) => {
    await page.addInitScript(() => delete globalThis.WebAssembly);
    await page.goto("./");
    await you.isTold("needs WebAssembly");
  },
  SITE_ONLY,
);

hosted("a cache that was cleared is filled again", async (you, page, site) => {
  await you.open(site.address);
  await isKept(page);
  await page.evaluate(async () => caches.delete((await caches.keys())[0]));
  await you.reload();
  await isKept(page);
  await (await page.context().newCDPSession(page)).send("Network.clearBrowserCache");
  site.isDown = true;
  you.expectError(/when fetching the script/);
  await you.reload();
});

hosted("a site that is taken down gives its address back", async (you, page, site) => {
  await you.open(site.address);
  await isKept(page);
  site.folder = join(SITE, "gone");
  you.expectError(/./);
  await page.reload();
  while (await page.evaluate(async () => (await caches.keys()).length))
    await page.waitForTimeout(50);
  assert.equal((await page.reload()).status(), 404);
});

scenario(
  "long work holds up nothing else, and Stop ends its worker",
  async (you, page) => {
    await you.open(linkTo(HARD));
    const [busy] = page.workers();
    await you.intercept("game/new", () => ({ query: "size=4&clues=60" }));
    await you.press("New puzzle");
    await you.isTold("Making a puzzle");
    const { strategies } = await page.evaluate(async () => {
      const api = await import(new URL("api.js", document.scripts[0].src));
      return api.strategies(new AbortController().signal);
    });
    assert.equal(strategies.at(-1).name, "guess");
    await Promise.all([busy.waitForEvent("close"), you.press("Stop")]);
    await you.press("Hint");
    await you.sees("#hint-text", "Look at");
    assert.equal(await you.line(), HARD);
  },
  SITE_ONLY,
);

hosted("after one visit it can be installed, and all works offline", async (you, page, site) => {
  await you.open(site.address + linkTo(HARD));
  await you.type(0, "3");
  await isKept(page);
  const tools = await page.context().newCDPSession(page);
  const { installabilityErrors } = await tools.send("Page.getInstallabilityErrors");
  // A test's profile is a private one.
  assert.deepEqual(
    installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"),
    [],
  );
  await tools.send("Network.clearBrowserCache");
  site.isDown = true;
  you.expectError(/when fetching the script/);
  await you.open(`${site.address}index.html?from=home`);
  await you.cellReads(0, "entry 3");
  await printsPdf(you);
  for (const [size, variant, difficulty, caption] of [
    ["16", "classic", "easy", "16×16"],
    ["9", "classic", "5", "Level 5"],
    ["6", "killer", "easy", "Easy killer"],
  ]) {
    await page.selectOption("#new-size", size);
    await page.selectOption("#new-variant", variant);
    await page.selectOption("#new-difficulty", difficulty);
    await you.press("New puzzle");
    await you.sees("#caption", caption);
  }
});

hosted(
  "an update keeps the game, and leaves an open tab its own version",
  async (you, page, site) => {
    await you.open(site.address + linkTo(HARD));
    await you.type(0, "3");
    await isKept(page);
    const other = new Visitor(await page.context().newPage(), true);
    await other.open(site.address);
    const old = await versionOf(page);

    await withNextVersion(site, async () => {
      site.sent = [];
      await lookForUpdate(page);
      await you.isTold("A new version is ready");
      assert(!site.sent.some(({ name }) => name.startsWith(NEXT)), "no file there has changed");
      const loaded = [];
      page.on("request", (request) => loaded.push(request.url()));
      await Promise.all([page.waitForEvent("load"), you.press("Reload")]);
      await you.cellReads(0, "entry 3");
      await isKept(page);
      assert.equal(await versionOf(page), NEXT);
      assert.deepEqual(
        loaded.filter((url) => url.includes(old)),
        [],
      );

      // The host no longer has the old printer.
      await (await page.context().newCDPSession(page)).send("Network.clearBrowserCache");
      await printsPdf(other);
      assert.deepEqual([await versionOf(other.page), other.errors], [old, []]);

      await other.page.close();
      await page.reload();
      await isKept(page);
      const kept = await page.evaluate(async () => {
        while ((await caches.keys()).length > 1) await new Promise((it) => setTimeout(it, 20));
        return caches.keys();
      });
      assert.deepEqual(kept, [`csp ${site.address} ${NEXT}`]);
    });
  },
);

hosted("an update that is only half copied is not taken", async (you, page, site) => {
  await you.open(site.address);
  await isKept(page);
  const old = await versionOf(page);
  await withNextVersion(site, async (folder) => {
    const path = join(folder, NEXT, "wasm/js/banks/large.txt");
    const whole = await readFile(path);
    await writeFile(path, whole.subarray(0, 1000));
    // Or the old version's copy would serve.
    await page.evaluate(async (path) => {
      await (await caches.open((await caches.keys())[0])).delete(path);
    }, `${old}/wasm/js/banks/large.txt`);
    const outcome = await page.evaluate(async () => {
      const { installing } = await (await navigator.serviceWorker.ready).update();
      return new Promise((resolve) => (installing.onstatechange = () => resolve(installing.state)));
    });
    assert.equal(outcome, "redundant");
    await you.open(site.address);
    assert.equal(await versionOf(page), old);
    await isKept(page);

    await writeFile(path, whole);
    const isReady = () => page.locator("#update:not([hidden])").count();
    while (!(await isReady())) await lookForUpdate(page).then(() => page.waitForTimeout(200));
  });
});
