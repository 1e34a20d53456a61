// Variants, corner notes, and the selection of several cells.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { scenario } from "./harness.js";
import { HARD, PHONE, SMALL, SMALL_SOLUTION, linkTo } from "./visitor.js";

const MARKUP = "<img src=x onerror=alert(1)>";

/** An f-puzzles file of an empty grid. */
const fpuzzles = (size, rules) =>
  JSON.stringify({ size, grid: Array(size).fill(Array(size).fill({})), ...rules });

/** Its one solution is SMALL_SOLUTION. */
const KILLER = fpuzzles(4, {
  title: MARKUP,
  author: `A. ${MARKUP}`,
  ruleset: `Add up. ${MARKUP}`,
  killercage: [
    [3, "R1C1", "R1C2"],
    [7, "R2C1", "R2C2"],
    [4, "R1C3", "R2C3"],
    [6, "R1C4", "R2C4"],
    [6, "R3C1", "R4C1"],
    [4, "R3C2", "R4C2"],
    [7, "R3C3", "R3C4"],
    [3, "R4C3", "R4C4"],
  ].map(([value, ...cells]) => ({ value, cells })),
});

const selected = (page) =>
  page
    .locator('.cell[aria-selected="true"]')
    .evaluateAll((cells) => cells.map((cell) => Number(cell.dataset.cell)));

async function middleOf(you, cell) {
  const { x, y, width, height } = await you.cell(cell).boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

scenario(
  "a pasted killer is solved only when its cages add up, and its words stay text",
  async (you, page) => {
    await you.open(linkTo(SMALL, "2x2"));
    await you.paste(KILLER);
    await you.isTold("exactly one solution");
    await you.sees("#caption", MARKUP);
    await you.sees("#rules[open]", /dashed cage do not repeat.*A\. <img.*Add up\. <img/s);
    assert.equal(await page.locator("img").count(), 0);
    assert.match(await you.cell(1).getAttribute("aria-description"), /^Killer cage of 3 at r1c1/);
    await you.cell(2).click();
    await you.sees("#cage", "Cage of 4 in 2 cells: 13");
    await you.audit();

    // No digit repeats in this.
    for (const [cell, digit] of [..."2134342112434312"].entries()) await you.type(cell, digit);
    await you.isTold("not solved: the killer cage of 4 at r1c3 does not hold");
    await you.cellReads(2, "entry 3, clash");
    await you.cellReads(0, "entry 2");
    await you.sees("#unfinished-count", /^2$/);
    await you.press("Check");
    await you.isTold("8 wrong digits");
    for (const cell of [0, 1, 6, 7, 8, 9, 14, 15]) await you.type(cell, SMALL_SOLUTION[cell]);
    await you.sees("#finish", "Solved!");
    await you.intercept("game/progress", () => new Promise(() => {}));
    await page.reload();
    await you.sees("#finish", "with help from Check");
  },
);

scenario("a variant and its notes come back from storage, a link and a file", async (you, page) => {
  await you.open(linkTo(SMALL, "2x2"));
  await you.paste(KILLER);
  await you.isTold("exactly one solution");
  await you.type(0, "1");
  await you.type(5, "Shift+Digit3", "Shift+Digit4", "n", "4", "n");
  await you.cellReads(5, "marks 3 4, corners 4");
  const names = await you.names();
  await you.tab("Save");
  await you.press("Copy");
  await you.isTold("Link copied");
  const link = await page.inputValue("#link");
  assert.match(link, /#v=2&/);
  const buffer = await readFile(await (await you.download("Save .json")).path());
  assert.match(await readFile(await (await you.download("Make a PDF")).path(), "latin1"), /^%PDF/);

  const ways = [
    () => you.open(new URL(link).hash),
    () => you.paste(`Try this: ${link}.`),
    () => page.setInputFiles("#import-file", { name: "sudoku.json", mimeType: "", buffer }),
  ];
  await you.reload();
  for (const way of [async () => {}, ...ways]) {
    await way();
    await you.cellReads(5, "marks 3 4, corners 4");
    assert.deepEqual(await you.names(), names);
    await you.sees("#rules", "dashed cage");
    await page.evaluate(() => localStorage.clear());
    await you.open(`?${ways.indexOf(way)}${linkTo(SMALL, "2x2")}`);
  }
  await you.open(new URL(link).hash.slice(0, -1));
  await you.isTold("cut short");
});

scenario("the peers and the marks are those of the rules", async (you, page) => {
  const regions = [..."0001021122213333"];
  const grid = [0, 4, 8, 12].map((at) => regions.slice(at, at + 4).map((it) => ({ region: +it })));
  grid[3][3].givenPencilMarks = [2, 3];
  await you.open(linkTo(SMALL, "2x2"));
  await you.paste(JSON.stringify({ size: 4, grid, antiknight: true, even: [{ cell: "R1C1" }] }));
  await you.sees("#rules[open]", /outlined region.*knight's move/s);
  await you.type(0, "m");
  await you.cellReads(0, "marks 2 4");
  await you.cellReads(15, "marks 2 3");
  await page.keyboard.press("2");
  await you.cellReads(9, "marks 1 3 4");
  await you.cellReads(5, "marks 1 2 3 4");
});

scenario("several cells are selected with the mouse and the keyboard", async (you, page) => {
  await you.open(linkTo(HARD));
  const [from, to] = [await middleOf(you, 0), await middleOf(you, 20)];
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 12 });
  await page.mouse.up();
  assert.deepEqual(await selected(page), [0, 10, 20]);
  await you.cell(2).click({ modifiers: ["ControlOrMeta"] });
  await you.cell(20).click({ modifiers: ["Shift"] });
  assert.deepEqual(await selected(page), [0, 2, 10]);
  await you.press("Corner");
  for (const key of ["5", "1", "p", "9"]) await page.keyboard.press(key);
  await you.cellReads(2, "marks 9, corners 1 5");
  await you.cellReads(10, "given 6");
  await page.keyboard.press("Delete");
  await you.cellReads(0, "corners 1 5");
  await page.keyboard.press("Control+z");
  await page.keyboard.press("Control+z");
  await page.keyboard.press("Control+z");
  await you.cellReads(0, "corners 5");

  await you.type(36, "Shift+ArrowRight", "Control+ArrowRight", "Control+ArrowRight", "Enter");
  assert.deepEqual(await selected(page), [36, 37, 39]);
  await page.keyboard.press("Escape");
  assert.deepEqual(await selected(page), [39]);
});

scenario("a digit that finishes several cells at once is the player's own", async (you) => {
  await you.open(linkTo(SMALL_SOLUTION.replaceAll("1", "."), "2x2"));
  await you.cell(0).click();
  for (const cell of [6, 9, 15]) await you.cell(cell).click({ modifiers: ["Shift"] });
  await you.press("1, 4 left");
  await you.sees("#finish", /Solved!.*without help/s);
});

scenario(
  "several cells are selected by touch",
  async (you, page) => {
    await you.open(linkTo(HARD));
    await you.cell(80).tap();
    await page.locator("#several").tap();
    for (const cell of [0, 2, 4, 2]) await you.cell(cell).tap();
    assert.deepEqual(await selected(page), [0, 4]);
    await page.locator("#pencil").tap();
    await page.locator(".pad-key").nth(2).tap();
    await you.cellReads(4, "marks 3");
    const session = await page.context().newCDPSession(page);
    const touch = async (type, ...cells) => {
      const touchPoints = await Promise.all(cells.map((cell) => middleOf(you, cell)));
      await session.send("Input.dispatchTouchEvent", { type, touchPoints });
    };
    await touch("touchStart", 54);
    for (const cell of [45, 36]) await touch("touchMove", cell);
    await touch("touchEnd");
    await page.locator('[data-cell="36"][aria-selected="true"]').waitFor();
    assert.deepEqual(await selected(page), [36, 45, 54]);
  },
  PHONE,
);

scenario(
  "a generated killer is finished on a phone, by its hints alone",
  async (you, page) => {
    await you.open(linkTo(SMALL, "2x2"));
    await you.intercept("game/new", ({ query }) => ({ query: `${query}&seed=1` }));
    await page.selectOption("#new-size", "6");
    await page.selectOption("#new-variant", "killer");
    await page.selectOption("#new-difficulty", "medium");
    await you.press("New puzzle");
    await you.sees("#caption", "Medium killer · 6×6");
    await you.cell(0).tap();
    await you.sees("#cage", /^Cage of \d+ in \d cells: \d/);

    const techniques = new Set();
    while ((await you.line()).includes(".")) {
      await page.locator("#hint").tap();
      await you.sees("#hint-text", "Look at");
      // Quick taps on a button that has changed would be taken for a double tap.
      for (let stage = 0; stage < 2; stage++) await page.keyboard.press("h");
      techniques.add(await page.textContent("#hint-text h2"));
      assert.notEqual(await page.locator("#pattern :is(.struck, .placed)").count(), 0);
      await page.keyboard.press("h");
    }
    await you.sees("#finish", /Solved!.*with help from hints/s);
    assert(
      [...techniques].some((name) => /cage/i.test(name)),
      `${[...techniques]}`,
    );
  },
  PHONE,
);
