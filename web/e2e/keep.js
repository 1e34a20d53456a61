// Links and stored state. The samples here are released formats, and must be read for good.

import assert from "node:assert/strict";
import { scenario } from "./harness.js";
import { HARD, SMALL, SMALL_SOLUTION, Visitor, linkTo } from "./visitor.js";

const LINK_V1 =
  "#v=1&box=2x2&variant=classic&givens=1030040220400301&entries=0200000000000000&marks=0008500000000000";
const GAMES_V1 = `{"version":1,"shelf":[],"game":{"box":[2,2],"variant":"classic",
  "givens":[1,0,3,0,0,4,0,2,2,0,4,0,0,3,0,1],"entries":[0,2,0,0,0,0,0,0,0,0,0,0,0,0,0,0],
  "marks":[0,0,0,8,0,0,0,0,0,0,0,0,0,0,0,0],"filled":false,"title":"Easy","origin":"new",
  "elapsed":3723000,"past":[{"cells":[[1,0,0]],"filled":false}],
  "future":[{"cells":[[4,3,0]],"filled":false}]}}`;
const SETTINGS_V1 = `{"version":1,"theme":"dark","boil":{"wobble":2.5,"rate":4,"grain":1}}`;

/** Stores values from a document of the same origin that runs no script. */
async function store(page, values) {
  const blank = '<link rel="icon" href="data:,">';
  await page.route(
    "**/blank",
    (route) => route.fulfill({ contentType: "text/html", body: blank }),
    { times: 1 },
  );
  await page.goto("blank");
  await page.evaluate((values) => Object.assign(localStorage, values) && null, values);
}

scenario(
  "a link of version 1 is read and written, and a damaged one refused",
  async (you, page) => {
    await you.open(LINK_V1);
    await you.cellReads(1, "entry 2");
    await you.cellReads(4, "marks 1 3");
    await you.tab("Save");
    await you.press("Copy");
    await you.isTold("Link copied");
    const copied = await page.evaluate(() => navigator.clipboard.readText());
    const fields = (link) => link.split("&").sort();
    assert.deepEqual(fields(copied), fields(page.url() + LINK_V1));

    const shown = await you.names();
    for (const damaged of [
      LINK_V1.slice(0, -1),
      LINK_V1.replace("=1030", "=1090"),
      "#v=1&box=99x99",
    ]) {
      await page.keyboard.press("Escape");
      await you.open(damaged);
      await you.isTold("damaged");
    }
    await you.open(LINK_V1.replace("v=1", "v=99"));
    await you.isTold("newer version");
    assert.deepEqual(await you.names(), shown);
  },
);

scenario("a first visit by a damaged link says so, and gets a puzzle", async (you) => {
  await you.open(LINK_V1.slice(0, -1));
  await you.sees("#caption", "Easy");
  await you.isTold("damaged");
});

scenario("stored state of version 1 is read, and damage loses nothing else", async (you, page) => {
  await store(page, { "csp.sudoku.games": GAMES_V1, "csp.sudoku.settings": SETTINGS_V1 });
  await you.open();
  await you.cellReads(3, "marks 4");
  await you.sees("#timer", /^1:\d\d:/);
  assert.equal(await page.getAttribute("html", "data-theme"), "dark");
  assert.equal(await page.inputValue("#lines-wobble"), "2.5");
  await you.press("Redo");
  await you.cellReads(4, "entry 3");
  await you.press("Undo");
  await you.press("Undo");
  assert.equal(await you.line(), SMALL);

  const { game } = JSON.parse(GAMES_V1);
  const shelf = [
    { ...game, givens: null },
    { ...game, title: "Sound" },
  ];
  await store(page, { "csp.sudoku.games.unread": JSON.stringify({ version: 1, game, shelf }) });
  await you.open();
  await you.sees("#games", "Sound");
  assert.equal(await you.line(), SMALL);
  await you.type(1, "2");
  await page.locator("#storage-banner").getByText("damaged").click();
  await you.audit();
  await you.press("Remove them…");
  await you.press("Remove it");
  await page.locator("#storage-banner").waitFor({ state: "hidden" });
  await you.sees("#unfinished-count", /^2$/);
});

scenario("a reload loses nothing, and nor does a link in another tab", async (you, page) => {
  await page.clock.install();
  await you.open(linkTo(HARD));
  await you.type(0, "Shift+Digit1", "Shift+Digit3");
  await you.type(12, "7");
  await you.press("Dark theme");
  await you.press("Appearance");
  await page.locator("#lines-rate").fill("3");
  await page.clock.runFor(3000);
  const [names, time] = [await you.names(), await page.textContent("#timer")];
  assert.notEqual(time, "0:00");

  await page.reload();
  await you.cellReads(12, "entry 7");
  assert.deepEqual(await you.names(), names);
  assert((await page.textContent("#timer")) >= time);
  assert.equal(await page.getAttribute("html", "data-theme"), "dark");
  assert.equal(await page.inputValue("#lines-rate"), "3");

  const other = await page.context().newPage();
  await other.goto(`./${LINK_V1}`);
  await you.sees("#games", "4×4");
  await other.close();
  await page.reload();
  await you.cellReads(12, "entry 7");
  await you.press("Undo");
  await you.cellReads(12, "empty");
});

scenario("every game is kept until it is removed, and a link makes one game", async (you, page) => {
  await you.open(linkTo(SMALL, "2x2"));
  await you.type(1, "2");
  for (let cell = 0; cell < 14; cell++) {
    await you.open(linkTo("1".padStart(cell + 1, "0").padEnd(16, "0"), "2x2"));
    await you.cellReads(cell, "given 1");
    await you.type(15, "2");
  }
  await you.open(linkTo(SMALL, "2x2"));
  await you.cellReads(1, "entry 2");
  await you.reload();
  await you.press("Show 10 more");
  assert.equal(await page.locator("#games .thumbnail").count(), 15);
  await you.sees("#games li", new RegExp(`1 of 15 cells in \\d+:.*${new Date().getFullYear()}`));

  const remove = page.getByRole("button", { name: "Remove" }).nth(1);
  await remove.dblclick();
  await you.sees("#unfinished-count", "14");
  await page.getByRole("button", { name: "Restore" }).click();
  await you.sees("#unfinished-count", "15");
  await remove.click();
  await page.reload();
  await you.sees("#unfinished-count", "14");
});

scenario(
  "a puzzle that is asked for before the stored game is back still comes",
  async (you, page) => {
    await you.open(linkTo(SMALL, "2x2"));
    await you.type(1, "2");
    await you.intercept("game/layout", ({ body }) =>
      JSON.parse(body).givens.length === 16 ? new Promise(() => {}) : undefined,
    );
    await page.reload();
    await page.locator('#board[aria-busy="true"]').waitFor();
    await you.press("Daily puzzle");
    await you.sees("#caption", "Daily");
  },
);

scenario("the daily puzzle's result is kept, with its help", async (you, page) => {
  const givens = [...SMALL_SOLUTION].map(Number).with(0, 0);
  const json = { game: { box: [2, 2], variant: "classic", givens }, difficulty: "easy" };
  await you.open(linkTo(HARD));
  await you.intercept("game/new", () => ({ json }));
  await you.press("Daily puzzle");
  await you.sees("#caption", "Daily");
  await you.press("Check");
  await you.isTold("All right so far");
  await you.type(0, "1");
  await you.sees("#finish", /Finished in \d+:\d\d, with help from Check/);
  const result = await page.textContent("#finish-text");
  await page.locator("#unfinished .row-button").click();
  await you.reload();
  await you.sees("#finished", result.slice(0, -1));
  await you.press("Daily puzzle");
  await you.sees("#finish", result);
  await you.press("Play it again");
  await you.cellReads(0, "empty");
  await you.sees("#finished-count", "1");
});

scenario("a full store is told of until there is room", async (you, page) => {
  await you.open(linkTo(HARD));
  await page.evaluate(() => {
    for (let size = 2 ** 22; size >= 1; size /= 2) {
      try {
        localStorage.filler = (localStorage.filler ?? "") + "x".repeat(size);
      } catch {
        // A smaller piece may still fit.
      }
    }
  });
  await page.selectOption("#new-size", "4");
  await you.press("New puzzle");
  await you.sees("#caption", "4×4");
  await you.press("Check");
  await you.isTold("All right so far");
  await you.sees("#storage-banner", "not keeping your game");
  await page.getByRole("button", { name: /^Remove .*9×9/ }).click();
  await page.locator("#storage-banner").waitFor({ state: "hidden" });
  await page.reload();
  await you.sees("#caption", "4×4");
});

scenario("two windows share their settings, their moves and one clock", async (you, page) => {
  await you.open(linkTo(SMALL, "2x2"));
  await you.press("Hint");
  await you.sees("#hint-text", "Look at");
  const other = new Visitor(await page.context().newPage());
  await other.open();
  await other.page.evaluate(async () => {
    (await import(new URL("store.js", document.scripts[0].src))).state.game.elapsed = 600_000;
  });
  for (const each of [you, other]) await each.sees("#timer", /^1\d:/);
  assert(await page.isVisible("#hint-next"));
  await other.type(1, "2");
  await you.cellReads(1, "entry 2");
  await you.sees("#timer", /^1\d:/);

  await other.press("Appearance");
  await other.page.locator("#lines-wobble").fill("3");
  await you.press("Dark theme");
  await other.page.locator("html[data-theme=dark]").waitFor();
  await page.reload();
  assert.equal(await page.inputValue("#lines-wobble"), "3");
  await other.page.selectOption("#theme-choice", "Follow the system");
  await page.locator("html[data-theme=light]").waitFor();
  await page.emulateMedia({ colorScheme: "dark" });
  await page.locator("html[data-theme=dark]").waitFor();
  assert.deepEqual(other.errors, []);
});

scenario("two windows agree on the rules of a draft", async (you, page) => {
  await you.open(`${linkTo(SMALL, "2x2")}&draft=1`);
  const other = new Visitor(await page.context().newPage());
  await other.open();
  await other.page.check("#draft-diagonal");
  await you.sees("#caption", "diagonal");
  assert(await page.isChecked("#draft-diagonal"));
});
