import assert from "node:assert/strict";
import { scenario } from "./harness.js";
import { HARD, SMALL, SMALL_SOLUTION, linkTo } from "./visitor.js";

scenario("a game is played to the end with the keyboard and the pad", async (you, page) => {
  await you.open(linkTo(SMALL, "2x2"));
  await you.type(0, "ArrowRight", "1");
  await you.cellReads(1, "entry 1, clash");
  await you.cellReads(0, "given 1, clash");
  await you.press("Check");
  await you.isTold("1 wrong digit: r1c2");
  await page.keyboard.press("Control+z");
  await you.cellReads(1, "empty");
  await you.press("Redo");
  await you.cellReads(1, "entry 1, clash");

  await you.type(3, "Shift+Digit4", "p", "2", "p");
  await you.cellReads(3, "marks 2 4");
  await you.type(1, "2");
  await you.cellReads(3, "marks 4");

  for (const cell of [3, 4, 6, 9, 11, 12]) await you.type(cell, SMALL_SOLUTION[cell]);
  assert(await page.locator("#finish").isHidden());
  await you.cell(14).click();
  await you.press("2, 1 left");
  await you.sees("#finish", "Solved!");
  assert.equal(await you.line(), SMALL_SOLUTION);
});

scenario("the timer runs only while an unfinished game is in view", async (you, page) => {
  const setHidden = (value) =>
    page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, value);
  const advances = async () => {
    const before = await page.textContent("#timer");
    await page.clock.runFor(3000);
    return before !== (await page.textContent("#timer"));
  };
  await page.clock.install();
  await you.open(linkTo(SMALL, "2x2"));
  assert(await advances());
  await setHidden(true);
  assert(!(await advances()));
  await setHidden(false);
  assert(await advances());
  await you.press("Solve");
  await you.sees("#finish", "Here is the solution");
  assert(!(await advances()));
});

scenario(
  "new puzzles come as asked, and the game in progress can be had back",
  async (you, page) => {
    await you.open(linkTo(HARD));
    await you.type(0, "5");
    await page.selectOption("#new-variant", "diagonal");
    await page.selectOption("#new-size", "2");
    await you.press("New puzzle");
    await you.sees("#caption", "4×4 diagonal");
    assert.equal(await page.locator(".on-diagonal").count(), 8);
    await you.press("Back to my game");
    await you.cellReads(0, "entry 5");
    assert.equal(await page.locator(".cell:focus").count(), 1);

    const daily = page.waitForRequest(/daily=\d{4}-\d\d-\d\d/);
    await you.press("Daily puzzle");
    await you.sees("#caption", `Daily ${new URL((await daily).url()).searchParams.get("daily")}`);
    await page.reload();
    await you.press("Fill marks");
    await you.sees("#marks", "Clear marks");
    await page.locator("#shelf").getByRole("button").click();
    await you.cellReads(0, "entry 5");
    await you.press("Daily puzzle");
    await you.sees("#marks", "Clear marks");
  },
);

scenario("erasing a wrong digit gives back the filled-in marks that it took", async (you) => {
  await you.open(linkTo(HARD));
  await you.press("Fill marks");
  await you.cellReads(0, "marks 1 3 5");
  const before = await you.names();
  await you.type(0, "5");
  await you.cellReads(2, "marks 1 9");
  await you.press("Erase");
  assert.deepEqual(await you.names(), before);
});

scenario(
  "failures are explained, and a late answer never lands on a newer game",
  async (you, page) => {
    you.expectError(/Failed to load resource/);
    await you.open(linkTo(HARD));
    const failures = [
      [(route) => route.fulfill({ status: 503, json: { detail: "" } }), "busy"],
      [(route) => route.fulfill({ status: 408, json: { detail: "" } }), "out of time"],
      [(route) => route.abort(), "cannot be reached"],
    ];
    for (const [fail, words] of failures) {
      await page.route("**/game/check", fail, { times: 1 });
      await you.press("Check");
      await you.isTold(words);
    }

    await you.type(0, "5");
    assert(await page.locator("#notice-close").isHidden());

    await page.route("**/game/candidates", () => {});
    await Promise.all([page.waitForRequest("**/game/candidates"), you.press("Fill marks")]);
    const calledOff = page.waitForEvent("requestfailed");
    await you.open(linkTo(SMALL, "2x2"));
    assert.match((await calledOff).url(), /candidates$/);
    await you.cellReads(1, "empty");
  },
);
