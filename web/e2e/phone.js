import assert from "node:assert/strict";
import { scenario } from "./harness.js";
import { HARD, PHONE, SMALL, SMALL_SOLUTION, linkTo } from "./visitor.js";

const SCREENS = [
  { width: 720, height: 360 },
  { width: 320, height: 568 },
  { width: 360, height: 640 },
  PHONE.viewport,
];
const KEYS = "#grid, #pad button, .tools button";

/** The names of those shown that are off the screen, or lie under something else. */
function outOfReach(page, selector) {
  return page.locator(selector).evaluateAll((all) => {
    // A question makes the page inert, which hides it from `elementFromPoint`.
    const question = document.querySelector("dialog[open]");
    const isClear = (element, x, y) => {
      const top = document.elementFromPoint(x, y);
      if (!question || question.contains(element)) return element.contains(top);
      const box = question.getBoundingClientRect();
      return top !== null && (y < box.top || y > box.bottom || x < box.left);
    };
    return all
      .filter((element) => {
        if (!element.checkVisibility()) return false;
        const { left, top, width, height } = element.getBoundingClientRect();
        return ![top + 2, top + height - 2].every((y) => isClear(element, left + width / 2, y));
      })
      .map((element) => element.ariaLabel ?? element.textContent.trim());
  });
}

const layoutOf = (page) =>
  page
    .locator("#grid, #pad, #undo")
    .evaluateAll((all) => all.map((element) => element.getBoundingClientRect().toJSON()));

/** On every screen, the board, the pad, the tools and the card's buttons can be touched. */
async function assertInReach(page, card) {
  await page.locator(card).waitFor();
  for (const screen of SCREENS) {
    await page.setViewportSize(screen);
    await page.evaluate(() => new Promise(requestAnimationFrame));
    const missing = await outOfReach(page, `${KEYS}, ${card} :is(.button, summary)`);
    assert.deepEqual(missing, [], `${card} at ${screen.width}x${screen.height}`);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), screen.width);
  }
}

/** Returns a function that makes the nth of some quick taps where this element now is. */
async function quickTaps(page, selector) {
  const { x, y, width, height } = await page.locator(selector).boundingBox();
  const session = await page.context().newCDPSession(page);
  // These must not count as repeats of an earlier tap.
  await page.waitForTimeout(600);
  // The taps carry their own times, so that a busy machine cannot part them.
  const start = Date.now() / 1000;
  return async (tap) => {
    const timestamp = start + tap * 0.15;
    const touchPoints = [{ x: x + width / 2, y: y + height / 2 }];
    await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints, timestamp });
    await session.send("Input.dispatchTouchEvent", {
      type: "touchEnd",
      touchPoints: [],
      timestamp,
    });
  };
}

scenario(
  "no card moves or covers the board, the pad or the tools",
  async (you, page) => {
    await you.open(linkTo(HARD));
    const layout = await layoutOf(page);
    const check = async (card) => {
      await assertInReach(page, card);
      assert.deepEqual(await layoutOf(page), layout, card);
    };
    await you.press("Hint");
    await check("#hint-card.open");
    await you.press("Which technique?");
    await you.press("Show me");
    await check("#hint-card.open");
    await you.audit();
    await you.type(0, "Shift+Digit1");
    await you.press("Check");
    await you.isTold("Check my marks too");
    await check("#notice");
    await you.press("Solve");
    await check(".question");
    await you.press("Show the solution");
    await check("#finish");
    await you.press("Back to my digits");
    await page.evaluate(() => {
      Storage.prototype.setItem = () => {
        throw new DOMException("Full", "QuotaExceededError");
      };
    });
    await you.type(0, "Shift+Digit5");
    await check("#storage-banner details");
    await you.press("Hint");
    await check("#hint-card.open");
    await page.locator("#storage-banner summary").tap();
    assert.deepEqual(await outOfReach(page, KEYS), []);
    await page.locator("#storage-banner summary").tap();
    await you.tab("Import");
    await you.press("Empty grid");
    await assertInReach(page, "#cards > .for-drafts");
    // The message about the last game stays up, and must not cover the tabs.
    await you.isTold("kept under My games");
    await you.tab("Learn");
  },
  PHONE,
);

scenario(
  "a drill is answered with the pad, and judged in view",
  async (you, page) => {
    await you.open(linkTo(HARD));
    const layout = await layoutOf(page);
    await you.tab("Learn");
    await you.press("Practise it");
    await assertInReach(page, "#drill-card");
    await page.locator('.cell[aria-label*="marks"]').first().tap();
    await page.locator(".pad-key.marked").first().tap();
    await you.sees("#drill-text .verdict", /\w/);
    assert.deepEqual(await outOfReach(page, "#drill-text h2"), []);
    await you.press("Where?");
    await you.press("Show me");
    await assertInReach(page, "#drill-card");
    assert.deepEqual(await layoutOf(page), layout);
  },
  PHONE,
);

scenario(
  "a double tap does only what its first tap meant",
  async (you, page) => {
    const twice = async (selector, shown) => {
      const tap = await quickTaps(page, selector);
      await tap(0);
      await shown();
      await tap(1);
    };
    await you.open(linkTo(SMALL, "2x2"));
    await you.cell(1).tap();
    await twice("#pad button:nth-child(2)", () => you.cellReads(1, "entry 2"));
    await twice("#marks", () => you.sees("#marks", "Clear marks"));
    await you.press("Hint");
    await you.press("Which technique?");
    const before = await you.line();
    assert.equal(before[1], "2");
    await twice("#hint-next", () => you.sees("#hint-next", "Apply"));
    await you.sees("#marks", "Clear marks");
    assert.equal(await you.line(), before);
    await twice("#hint-next", () => page.locator("#hint-next").waitFor({ state: "hidden" }));
    assert.equal((await you.line()).match(/\./g).length, before.match(/\./g).length - 1);
    assert.equal(await page.locator("#rules[open], dialog").count(), 0);
    // A button that stays as it is takes every tap.
    await twice("#undo", async () => {});
    await you.sees("#marks", "Fill marks");
    await page.locator("#solve").scrollIntoViewIfNeeded();
    await twice("#solve", () => you.sees(".question", "solution"));
    await you.press("Keep playing");
    assert.notEqual(await you.line(), SMALL_SOLUTION);
  },
  PHONE,
);

scenario(
  "a 16x16 is played by touch on a phone, with its controls in view",
  async (you, page) => {
    await you.open(linkTo(`G${".".repeat(255)}`, "4x4"));
    await you.cell(255).tap();
    await page.getByRole("button", { name: "A, 16 left" }).tap();
    await you.cellReads(255, "entry A");
    await assertInReach(page, "#pad");
    await page.setViewportSize({ width: 320, height: 568 });
    for (const tab of ["Learn", "Watch", "Import", "Save", "Play"]) {
      await you.tab(tab);
      const right = await page
        .locator("#panels :is(button, select, input)")
        .evaluateAll((all) => Math.max(...all.map((each) => each.getBoundingClientRect().right)));
      assert(right <= 320, tab);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320, tab);
    }
  },
  PHONE,
);

scenario("Space after a tap on the pad leaves the digit", async (you, page) => {
  await you.open(linkTo(SMALL, "2x2"));
  await you.cell(1).click();
  await page.getByRole("button", { name: /^2, / }).click();
  await page.keyboard.press("Space");
  await page.locator('#pencil[aria-pressed="true"]').waitFor();
  await you.cellReads(1, "entry 2");
});

scenario("the rules are those of the puzzle on the board", async (you, page) => {
  await you.open(linkTo(SMALL, "2x2"));
  await page.getByText("How to play").click();
  await you.sees("#rules-text", /box with 1 to 4, once each\.$/);
  await you.open(linkTo(`C${".".repeat(143)}`, "3x4", "diagonal"));
  await you.sees("#rules-text", /1 to 12, .* C is 12.*either marked diagonal/);
});
