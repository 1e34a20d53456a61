import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { scenario } from "./harness.js";
import { HARD, SMALL, linkTo } from "./visitor.js";

const SIX = "..3.1.56.32..542.32.645..12.45.4.1..";

scenario(
  "pasted puzzles are read, rated and picked among, and only shown as text",
  async (you, page) => {
    await you.open();
    await you.paste(HARD);
    await you.sees("#facts", "SE rating4.0");
    await you.sees("#facts", "Exactly one");
    assert.equal(await you.line(), HARD);

    await you.paste(`${SMALL}\n${SIX}\n1${".".repeat(15)}\n`);
    await page.getByRole("button", { name: "Line 2" }).click();
    await you.sees("#caption", "6×6");
    assert.equal(await you.line(), SIX);
    await page.getByRole("button", { name: "Line 3" }).click();
    await you.sees("#facts", "More than one");

    await page.fill("#bring-text", `1${".".repeat(624)}`);
    await you.press("Read it");
    await you.isTold("draws up to 16×16");

    const name = "<img src=x onerror=alert(1)>";
    await page.setInputFiles("#bring-file", {
      name,
      mimeType: "text/plain",
      buffer: Buffer.from(SMALL),
    });
    await you.sees("#caption", name);
    assert.equal(await page.locator("img").count(), 0);
  },
);

scenario("a puzzle is typed into the grid", async (you, page) => {
  await you.open(linkTo(HARD));
  await you.tab("Bring");
  await page.selectOption("#draft-size", "2x2");
  await you.press("Empty grid");
  await page.keyboard.type("2");
  await page.keyboard.press("Backspace");
  await page.keyboard.type(SMALL.slice(0, 3));
  await you.cellReads(0, "given 1");
  await you.press("Play this puzzle");
  await you.isTold("Play it anyway");
  await you.type(3, ...SMALL.slice(3));
  await you.press("Play this puzzle");
  await you.isTold("exactly one solution");
  await you.type(1, "2");
  await you.cellReads(1, "entry 2");
  await you.cellReads(15, "given 1");
});

scenario("games are saved, loaded and printed", async (you, page) => {
  const load = async (file) => {
    await you.open(linkTo(SMALL, "2x2"));
    await you.sees("#caption", "4×4");
    const [name, buffer] = [file.suggestedFilename(), await readFile(await file.path())];
    await page.setInputFiles("#bring-file", { name, buffer, mimeType: "application/octet-stream" });
    await you.sees("#caption", name);
  };
  await you.open(linkTo(HARD));
  await you.type(12, "7");
  await you.type(0, "Shift+Digit1", "Shift+Digit3");
  const played = await you.names();

  await you.tab("Save");
  const json = await you.download("Save .json");
  const pdf = await you.download("Make a PDF");
  assert.match(await readFile(await pdf.path(), "latin1"), /^%PDF-/);
  you.expectError(/409/);
  const packed = [];
  for (const ending of ["bin", "zst"]) {
    await you.press(`Save .${ending}`);
    await you.sees("#loss", "cannot hold which digits were given");
    packed.push(await you.download("Save anyway"));
  }

  await load(json);
  assert.deepEqual(await you.names(), played);
  for (const file of packed) {
    await load(file);
    await you.cellReads(0, "marks 1 3");
    await you.cellReads(1, "given 7");
  }
});
