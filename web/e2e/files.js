// Saving, sharing and printing.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { fromFragment, toFragment } from "../page/js/game/link.js";
import { asWritten, emptyPosition, fromApi } from "../page/js/game/position.js";
import { ask, scenario } from "./harness.js";
import { HARD, SMALL, linkTo } from "./visitor.js";

/** A position of any kind, whose digits and marks may clash. */
function randomPosition(seed) {
  let state = seed * 7919;
  const below = (count) =>
    Math.floor(((state = (state * 48271) % 2147483647) / 2147483647) * count);
  const pick = (...choices) => choices[below(choices.length)];
  const box = pick([2, 2], [2, 3], [3, 2], [3, 3], [3, 3], [3, 3], [3, 4], [4, 4]);
  const position = emptyPosition({ box, variant: pick("classic", "classic", "diagonal") });
  const [side, entered, marked] = [box[0] * box[1], pick(0, 2, 40, 100), pick(0, 2, 40, 100)];
  position.givens.forEach((_, cell) => {
    if (below(100) < 30) return void (position.givens[cell] = 1 + below(side));
    if (below(100) < entered) position.entries[cell] = 1 + below(side);
    if (below(100) < marked) position.marks[cell] = pick(1 << below(side), below(2 ** side));
  });
  return { ...position, filled: pick(true, false), draft: pick(true, false, false, false) };
}

async function load(you, file) {
  await you.open(linkTo(SMALL, "2x2"));
  await you.sees("#caption", "4×4");
  const [name, buffer] = [file.suggestedFilename(), await readFile(await file.path())];
  await you.page.setInputFiles("#import-file", { name, buffer, mimeType: "" });
  await you.isTold("Opened a 9×9");
}

scenario("any game comes back from a link and from .json", async () => {
  const post = async (route, data) => {
    const response = await ask(`game/${route}`, data.givens ? JSON.stringify(data) : data);
    assert(response.ok, await response.clone().text());
    return response;
  };
  const read = async (file) => (await (await post("read", file)).json()).records[0].game;
  for (let seed = 1; seed <= 60; seed++) {
    const position = randomPosition(seed);
    const fragment = toFragment(position);
    assert.deepEqual(fromFragment(fragment), position);
    const link = await (await post("convert?format=link", asWritten(position))).text();
    assert.deepEqual(fromFragment(new URL(link).hash), position);
    assert.deepEqual(fromApi(await read(`http://127.0.0.1/${fragment}`)), position);
    const json = await (await post("convert?format=saved-json", asWritten(position))).text();
    const served = await read(link);
    assert.deepEqual(fromApi(served), position);
    for (const file of [json, JSON.stringify(served)]) assert.deepEqual(await read(file), served);
  }
});

test("a link that is cut short anywhere is refused", () => {
  for (let seed = 1; seed <= 12; seed++) {
    const fragment = toFragment(randomPosition(seed));
    for (let end = 1; end < fragment.length; end++)
      assert.throws(() => fromFragment(fragment.slice(0, end)), /cut short/);
  }
});

scenario("a saved file opens as the same board, or says first what it loses", async (you, page) => {
  await you.open(linkTo(HARD));
  await you.press("Fill marks");
  await you.type(0, "3");
  await you.type(2, "1");
  const played = await you.names();
  await you.tab("Save");
  const link = await page.inputValue("#link");
  you.expectError(/409/);
  const files = [];
  for (const [ending, choice] of [
    ["bin", "Save anyway"],
    ["zst", "Save anyway"],
    ["bin", "Save .json instead"],
  ]) {
    await you.press(`Save .${ending}`);
    await you.sees("#loss", "would come back as clues");
    await you.sees(":focus", "Save .json instead");
    files.push(await you.download(choice));
  }
  // Or the file would only open the game that it came from.
  await page.evaluate(() => localStorage.clear());
  await you.reload();
  await load(you, files.pop());
  await you.sees("#caption", "sudoku.json");
  assert.deepEqual(await you.names(), played);
  assert.equal(await page.inputValue("#link"), link);
  for (const file of files) {
    await load(you, file);
    await you.cellReads(2, "given 1");
  }
});

scenario("a slow save is not called off by a digit or another save", async (you, page) => {
  await you.open(linkTo(HARD));
  let release;
  await you.intercept("game/convert", () => new Promise((resolve) => (release = resolve)));
  await you.tab("Save");
  await you.press("Save .json");
  await you.download("Make a PDF");
  await you.tab("Play");
  await you.type(0, "3");
  await you.cellReads(0, "entry 3");
  const [file] = await Promise.all([page.waitForEvent("download"), release()]);
  assert.equal(file.suggestedFilename(), "sudoku.json");
});

scenario("a PDF has the player's marks, and needs no single solution", async (you, page) => {
  await you.open(linkTo(`1${".".repeat(15)}`, "2x2"));
  await you.type(1, "Shift+Digit2", "Shift+Digit3");
  await you.type(2, "3");
  await you.tab("Save");
  await page.check("#print-marks");
  await page.check("#print-answers");
  let asked;
  await you.intercept("game/print", (request) => void (asked = request));
  for (const [hasDigits, symbols] of [
    [false, ["1", "2", "3"]],
    [true, ["1", "3", "2"]],
  ]) {
    await page.setChecked("#print-progress", hasDigits);
    const pdf = await you.download("Make a PDF");
    assert.match(await readFile(await pdf.path(), "latin1"), /^%PDF-/);
    const twin = asked.query.replace("format=pdf", "format=svg");
    const svg = await (await ask(`game/print?${twin}`, asked.body)).text();
    assert.deepEqual(svg.match(/\w(?=<\/text>)/g), symbols);
  }
});
