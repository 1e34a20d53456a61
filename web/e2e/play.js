import assert from "node:assert/strict";
import { SERVER_ONLY, scenario } from "./harness.js";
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
  await you.type(14, "3");
  await you.isTold("The grid is full, but not solved");
  await you.press("2, 1 left");
  await you.sees("#finish", "Solved!");
  for (const key of ["m", "Backspace", "1", "Control+z"]) await page.keyboard.press(key);
  await you.sees("#finish", "with help from Check");
  assert.equal(await you.line(), SMALL_SOLUTION);
});

scenario("the timer runs only while an unfinished game is being played", async (you, page) => {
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
  await you.tab("Learn");
  assert(!(await advances()));
  await you.tab("Play");
  await you.press("Solve");
  await you.press("Show the solution");
  await you.sees("#finish", "Here is the solution");
  assert(!(await advances()));
});

scenario(
  "new puzzles come as asked, and the game in progress can be had back",
  async (you, page) => {
    await you.open(linkTo(HARD));
    await you.type(0, "5");
    await page.selectOption("#new-variant", "diagonal");
    await page.selectOption("#new-size", "4");
    await you.press("New puzzle");
    await you.sees("#caption", "4×4 diagonal");
    assert.equal(await page.locator('.cell[aria-description*="diagonal"]').count(), 8);
    await you.press("Back to my game");
    await you.cellReads(0, "entry 5");
    assert.equal(await page.locator(".cell:focus").count(), 1);

    let daily;
    await you.intercept("game/new", ({ query }) => void (daily = query));
    await you.press("Daily puzzle");
    await you.sees("#caption", "Daily");
    await you.sees("#caption", `Daily ${daily.match(/daily=(\d{4}-\d\d-\d\d)/)[1]}`);
    await you.reload();
    await you.press("Fill marks");
    await you.sees("#marks", "Clear marks");
    await page
      .locator("#games")
      .getByRole("button", { name: /^Shared/ })
      .click();
    await you.cellReads(0, "entry 5");
    await you.press("Daily puzzle");
    await you.sees("#marks", "Clear marks");
  },
);

scenario("Solve asks first, and keeps the player's digits", async (you, page) => {
  await you.open(linkTo(SMALL, "2x2"));
  await you.type(1, "2");
  await you.press("Solve");
  await you.audit();
  await page.keyboard.press("Backspace");
  await you.press("Keep playing");
  assert.equal(await you.line(), SMALL.replace(".", "2"));
  await you.press("Solve");
  await you.press("Show the solution");
  await you.press("Another puzzle");
  await you.sees("#caption", "9×9");
  await page.getByRole("button", { name: "Solution shown" }).click();
  await you.press("Back to my digits");
  assert.equal(await you.line(), SMALL.replace(".", "2"));
  for (const cell of [3, 4, 6, 9, 11, 12, 14]) await you.type(cell, SMALL_SOLUTION[cell]);
  await you.sees("#finish", "with help from the solution");
});

scenario("a finish by a hint says so", async (you, page) => {
  await you.open(linkTo(SMALL_SOLUTION.replace("1", "."), "2x2"));
  await you.press("Hint");
  await you.sees("#hint-text", "Look at");
  for (let stage = 0; stage < 3; stage++) await page.keyboard.press("h");
  await you.sees("#finish", "with help from hints");
});

scenario("clues can be corrected after play has begun", async (you, page) => {
  await you.open(linkTo(SMALL, "2x2"));
  await you.type(3, "4");
  await page.getByText("About this puzzle").click();
  await you.press("Correct the clues");
  await you.type(1, "2");
  await you.reload();
  await you.press("Play this puzzle");
  await you.isTold("exactly one solution");
  await you.cellReads(1, "given 2");
  await you.sees("#unfinished-count", /^2$/);
});

scenario("Fill marks waits for no reply, so a digit after it loses nothing", async (you) => {
  await you.open(linkTo(HARD));
  await you.intercept("game/", () => new Promise(() => {}));
  await you.type(0, "m", "5");
  await you.cellReads(0, "entry 5");
  await you.cellReads(2, "marks 1 9");
});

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

    await page.route("**/game/check", () => {});
    await Promise.all([page.waitForRequest("**/game/check"), you.press("Check")]);
    const calledOff = page.waitForEvent("requestfailed");
    await you.open(linkTo(SMALL, "2x2"));
    assert.match((await calledOff).url(), /check$/);
    await you.cellReads(1, "empty");
  },
  SERVER_ONLY,
);
