import assert from "node:assert/strict";
import { scenario } from "./harness.js";
import { HARD, SMALL, SMALL_SOLUTION, linkTo } from "./visitor.js";

scenario(
  "a hint nudges, names its technique, draws its pattern and is applied",
  async (you, page) => {
    await you.open(linkTo(HARD));
    // The true digit is missing from these marks, which is no mistake in notes made by hand.
    await you.type(12, "Shift+Digit3");
    await you.press("Hint");
    await you.sees("#hint-text", "Look at box 2.");
    assert.equal(await page.locator("#pattern .house").count(), 1);
    assert.doesNotMatch(await page.textContent("#hint-text"), /single/);
    await you.press("Which technique?");
    await you.sees("#hint-text", "Naked single");
    assert.equal(await page.locator("#pattern .placed").count(), 0);
    await you.press("Show me");
    await you.sees("#hint-text", "so r2c4 is 7");
    assert.equal(await page.locator("#pattern .placed").count(), 1);
    await page.locator(".reference").first().hover();
    assert.equal(await page.getAttribute(".pointed", "data-cell"), "12");
    await you.press("Apply");
    await you.cellReads(12, "entry 7");

    await you.press("Undo");
    await you.press("Check");
    await you.isTold("All right so far");
    await you.press("Check my marks too");
    await you.cellReads(12, "marks 3, wrong");
    await you.type(12, "3", "h");
    await you.cellReads(12, "entry 3, clash, wrong");
  },
);

scenario("the explanation plays forward and back, and leaves the game alone", async (you, page) => {
  await you.open(linkTo(SMALL, "2x2"));
  await you.tab("Learn");
  await you.press("From the start");
  await you.sees("#step-text", "Step 1 of 8");
  const start = await you.names();
  await you.press("Next step");
  await you.cellReads(1, "entry 2");
  await page.keyboard.press("ArrowLeft");
  assert.deepEqual(await you.names(), start);
  await you.press("Last step");
  assert.equal(await you.line(), SMALL_SOLUTION);
  await page.locator("#step-list button").nth(2).click();
  await you.sees("#step-text", "Step 3 of 8");
  await page.locator("#step-slider").fill("7");
  await you.press("Play the steps");
  await you.sees("#step-text", "After 8 steps");
  await you.tab("Play");
  assert.equal(await you.line(), SMALL);
});

scenario(
  "practice opens where the technique applies, and its links are drawn",
  async (you, page) => {
    await you.open(linkTo(SMALL, "2x2"));
    await you.tab("Learn");
    await page.route("**/game/new?*", (route) =>
      route.continue({ url: `${route.request().url()}&seed=1` }),
    );
    await page.selectOption("#technique", "skyscraper");
    await you.press("Practise it");
    await you.sees("#hint-text", "Skyscraper");
    await you.press("Where?");
    await you.press("Show me");
    assert.equal(await page.locator("#pattern .link.strong").count(), 2);
    assert.equal(await page.locator("#pattern .link.weak").count(), 1);
    const struck = await page.locator("#pattern .struck").count();
    const marks = await page.locator(".marks path").count();
    await you.press("Apply");
    assert(struck > 0);
    assert.equal(await page.locator(".marks path").count(), marks - struck);
  },
);

scenario(
  "the search is watched, and counts the backtracks that the rating does",
  async (you, page) => {
    await you.open(linkTo(HARD));
    await you.tab("Watch");
    await page.selectOption("#ordering", "mrv");
    await you.press("One event");
    await you.sees("#event", /r\dc\d/);
    await page.locator("#speed").fill("11");
    await you.press("Run the search");
    await you.sees("#event", "Solved");
    assert.equal(await page.textContent("#backtracks"), "33");
    const solution = await you.line();
    assert.doesNotMatch(solution, /\./);

    await page.selectOption("#pruning", "full");
    assert.equal(await you.line(), HARD);
    await you.press("Skip to the end");
    await you.sees("#event", "Solved");
    assert(Number(await page.textContent("#backtracks")) < 33);
    assert.equal(await you.line(), solution);
  },
);
