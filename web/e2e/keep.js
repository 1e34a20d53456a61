// Links and stored state. The samples here are released formats, and must be read for good.

import assert from "node:assert/strict";
import { scenario } from "./harness.js";
import { HARD, SMALL, linkTo } from "./visitor.js";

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
  const blank = '<link rel="icon" href="favicon.svg">';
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
    assert.equal(copied, page.url() + LINK_V1);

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
    await you.open(LINK_V1.replace("v=1", "v=2"));
    await you.isTold("newer version");
    assert.deepEqual(await you.names(), shown);
  },
);

scenario("stored state of version 1 is read, and damaged state set aside", async (you, page) => {
  await store(page, { "csp.sudoku.games": GAMES_V1, "csp.sudoku.settings": SETTINGS_V1 });
  await you.open();
  await you.cellReads(3, "marks 4");
  await you.sees("#timer", /^1:02:/);
  assert.equal(await page.getAttribute("html", "data-theme"), "dark");
  assert.equal(await page.inputValue("#boil-wobble"), "2.5");
  await you.press("Redo");
  await you.cellReads(4, "entry 3");
  await you.press("Undo");
  await you.press("Undo");
  assert.equal(await you.line(), SMALL);

  for (const damaged of [GAMES_V1.slice(0, 99), GAMES_V1.replace("[[1,0,0]]", "[[99,0,0]]")]) {
    await store(page, { "csp.sudoku.games": damaged });
    await you.open();
    await you.isTold("damaged");
    assert.equal(await page.evaluate(() => localStorage["csp.sudoku.games.unread"]), damaged);
  }
});

scenario("a reload loses nothing, and nor does a link in another tab", async (you, page) => {
  await you.open(linkTo(HARD));
  await you.type(0, "Shift+Digit1", "Shift+Digit3");
  await you.type(12, "7");
  await you.press("Dark theme");
  await you.press("Tune the lines");
  await page.locator("#boil-rate").fill("3");
  await you.sees("#timer", /0:0[2-9]|[1-9]\d/);
  const [names, time] = [await you.names(), await page.textContent("#timer")];

  await page.reload();
  await you.cellReads(12, "entry 7");
  assert.deepEqual(await you.names(), names);
  assert((await page.textContent("#timer")) >= time);
  assert.equal(await page.getAttribute("html", "data-theme"), "dark");
  assert.equal(await page.inputValue("#boil-rate"), "3");

  const other = await page.context().newPage();
  await other.goto(`./${LINK_V1}`);
  await you.sees("#caption", "4×4");
  await other.close();
  await page.locator("#shelf").getByRole("button", { name: "9×9" }).click();
  await you.cellReads(12, "entry 7");
  await you.press("Undo");
  await you.cellReads(12, "empty");
});

scenario(
  "another tab's clock disturbs nothing, and a stale tab overwrites nothing",
  async (you, page) => {
    await you.open(linkTo(SMALL, "2x2"));
    await you.press("Hint");
    await you.sees("#hint-text", "Look at");
    const other = await page.context().newPage();
    await store(other, {
      "csp.sudoku.games": await page.evaluate(() =>
        localStorage["csp.sudoku.games"].replace(/"elapsed":\d+/, '"elapsed":600000'),
      ),
    });
    await you.sees("#timer", /^10:/);
    assert(await page.isVisible("#hint-next"));

    // A tab hears nothing of its own writes, just as a frozen one hears nothing of another's.
    await page.evaluate((games) => localStorage.setItem("csp.sudoku.games", games), GAMES_V1);
    await page.reload();
    await you.cellReads(3, "marks 4");
  },
);
