import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { SERVER_ONLY, scenario } from "./harness.js";
import { HARD, SMALL, linkTo } from "./visitor.js";

const SIX = "..3.1.56.32..542.32.645..12.45.4.1..";

scenario(
  "pasted puzzles are read, rated and picked among, and only shown as text",
  async (you, page) => {
    await you.open();
    await you.paste(HARD);
    await you.sees("#facts", "SE rating4.0");
    await you.sees("#facts", "Solving timeAbout 9 min");
    await you.sees("#facts", "Exactly one");
    await you.sees("#about", "Score adds up");
    assert.equal(await you.line(), HARD);

    await you.paste(`${SMALL}\n${SIX}\n1${".".repeat(15)}\n`);
    await page.getByRole("button", { name: "Line 2" }).click();
    await you.sees("#caption", "6×6");
    assert.equal(await you.line(), SIX);
    await page.getByRole("button", { name: "Line 3" }).click();
    await you.sees("#facts", "More than one");

    await page.fill("#import-text", `1${".".repeat(624)}`);
    await you.press("Import");
    await you.isTold("draws up to 16×16");

    const name = "<img src=x onerror=alert(1)>";
    await page.setInputFiles("#import-file", {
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
  await you.tab("Import");
  await page.selectOption("#draft-size", "2x2");
  await you.press("Empty grid");
  await you.sees("#caption", "Your own");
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

scenario(
  "a draft follows the pad and the rules, and stays a draft when saved",
  async (you, page) => {
    await you.open(linkTo(HARD));
    await you.tab("Import");
    await page.selectOption("#draft-size", "2x2");
    await you.press("Empty grid");
    await you.sees("#caption", "Your own");
    const tap = (digit) =>
      page
        .locator(".pad-key")
        .nth(digit - 1)
        .click();
    await tap(1);
    await you.press("Leave empty");
    await tap(3);
    await tap(2);
    await you.press("Erase");
    assert.equal(await you.line(), "1.3.............");
    await page.check("#draft-diagonal");
    await you.sees("#caption", "diagonal");
    assert.match(await page.inputValue("#link"), /variant=diagonal&draft=1/);
    await you.tab("Import");
    await page.uncheck("#import-diagonal");
    assert.match(await page.inputValue("#link"), /variant=classic&draft=1/);

    await you.tab("Save");
    const buffer = await readFile(await (await you.download("Save .json")).path());
    await you.tab("Play");
    await you.type(15, "4");
    await page.setInputFiles("#import-file", { name: "half.json", mimeType: "", buffer });
    await you.sees("#caption", "half.json");
    await you.type(0, "2");
    assert.equal(await you.line(), "2.3.............");
  },
);

scenario("a link among words is the shared game, and #top is no link", async (you, page) => {
  await you.open("#top");
  assert(await page.locator("#notice-close").isHidden());
  const link = linkTo(SMALL, "2x2", "diagonal").replace(
    "&givens",
    `&entries=02${"0".repeat(14)}$&`,
  );
  await you.paste(`Try this\nhttp://127.0.0.1:8000/${link}.\nSee you at 8, Jo`);
  await you.cellReads(1, "entry 2");
  assert(new URL(await page.inputValue("#link")).hash === link);
  for (const cut of [link.slice(0, -1), link.split("&givens")[0], `${link}&filled=1`]) {
    await page.keyboard.press("Escape");
    await you.paste(`Try this: ${cut}`);
    await you.isTold("damaged or cut short");
  }
  await you.paste(linkTo(SMALL, "2x2"));
  await you.cellReads(1, "empty");
  await page.locator("#notice", { hasText: "damaged" }).waitFor({ state: "hidden" });
  assert(await page.isHidden("#correct"), "a player is not asked to vet a shared puzzle");
});

scenario("what is no puzzle gets one true sentence", async (you, page) => {
  you.expectError(/400/);
  await you.open(linkTo(HARD));
  const png = Buffer.from("89504e470d0a1a0a0000000d49484452", "hex");
  for (const [name, mimeType, buffer, words] of [
    ["photo.jpg", "image/jpeg", Buffer.alloc(3 << 20), "“photo.jpg” is a picture"],
    ["book.pdf", "application/pdf", Buffer.from("%PDF-1.7"), "“book.pdf” is a PDF"],
    ["nameless", "text/plain", png, "picture"],
    ["short.txt", "text/plain", Buffer.from(`${HARD.slice(1)}\n`.repeat(3)), "No puzzle was found"],
  ]) {
    await page.setInputFiles("#import-file", { name, mimeType, buffer });
    await you.isTold(words);
    assert.equal(await page.locator("#record-list li").count(), 0);
  }

  const browser = await page.context().newCDPSession(page);
  const data = {
    items: [],
    files: [fileURLToPath(new URL(".", import.meta.url))],
    dragOperationsMask: 1,
  };
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await browser.send("Input.dispatchDragEvent", { type, x: 300, y: 300, data });
  }
  await you.isTold("is a folder");
});

scenario(
  "a request that runs out of time avoids the 408, and gets advice that fits",
  async (you, page) => {
    you.expectError(/504/);
    await you.open(linkTo(HARD));
    // Given a 408 in place of this, the browser would send it again unseen.
    await page.route("**/game/new?*", (route) => {
      const { prefer } = route.request().headers();
      const status = Number(prefer.match(/^timeout-status=(504)$/)[1]);
      return route.fulfill({ status, headers: { "Preference-Applied": prefer }, json: {} });
    });
    await page.evaluate(async () => (await import("./js/open.js")).newPuzzle({ level: "9" }));
    await you.isTold("out of time looking for such a puzzle");
  },
  SERVER_ONLY,
);
