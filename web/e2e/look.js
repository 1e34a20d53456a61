import assert from "node:assert/strict";
import { scenario } from "./harness.js";
import { HARD, SMALL, linkTo } from "./visitor.js";

for (const colorScheme of ["light", "dark"]) {
  scenario(
    `axe-core finds nothing serious in the ${colorScheme} theme`,
    async (you, page) => {
      await you.open(linkTo(SMALL, "2x2"));
      assert.equal(await page.getAttribute("html", "data-theme"), colorScheme);
      await you.press("Hint");
      await you.press("Which technique?");
      await you.press("Show me");
      await you.press("Check");
      await you.isTold("All right");
      await you.sees("#facts", "SE rating");
      await you.audit();
      await you.tab("Learn");
      await you.audit();
      await you.press("From the start");
      await you.sees("#step-text", "Step 1");
      await you.audit();
      for (const tab of ["Watch", "Import", "Save"]) {
        await you.tab(tab);
        if (tab === "Save") await you.press("Appearance");
        await you.audit();
      }
    },
    { colorScheme },
  );
}

scenario(
  "the lines wobble through four variants, until reduced motion is asked for",
  async (you, page) => {
    const shown = () =>
      page
        .locator("#lines svg")
        .evaluateAll((layers) => layers.findIndex((layer) => layer.matches(".shown")));
    await page.clock.install({ time: 0 });
    await page.clock.pauseAt(60_000);
    await you.open(linkTo(HARD));
    const drawings = await page
      .locator("#lines path:first-child")
      .evaluateAll((paths) => paths.map((path) => path.getAttribute("d")));
    assert.equal(new Set(drawings).size, 4);
    await page.clock.runFor(2000);
    for (let frame = 0; frame < 4; frame++) {
      const before = await shown();
      await page.clock.runFor(150);
      assert.equal(await shown(), (before + 1) % 4);
    }
    const style = (selector, name) =>
      page
        .locator(selector)
        .first()
        .evaluate((element, name) => getComputedStyle(element)[name], name);
    const tilt = await style(".sun", "rotate");
    await page.clock.runFor(150);
    assert.notEqual(await style(".sun", "rotate"), tilt);
    assert.equal(await style(".given path", "animationDuration"), "0.8s");
    await you.cell(1).hover();
    assert.equal(await style(".given", "animationName"), "wiggle");

    await page.emulateMedia({ reducedMotion: "reduce" });
    await you.press("Solve");
    await you.press("Show the solution");
    await you.sees("#finish", "solution");
    await you.cell(1).hover();
    const still = await shown();
    await page.clock.runFor(450);
    assert.equal(await shown(), still);
    assert.equal(await page.evaluate(() => document.getAnimations().length), 0);
  },
  { reducedMotion: "no-preference" },
);

scenario(
  "a 16x16 is played by touch on a phone, with its controls in view",
  async (you, page) => {
    await you.open(linkTo(`G${".".repeat(255)}`, "4x4"));
    await you.cell(255).tap();
    await page.getByRole("button", { name: "A, 16 left" }).tap();
    await you.cellReads(255, "entry A");
    const { y, height } = await page.locator("#solve").boundingBox();
    assert(y + height <= 740 && (await page.evaluate(() => scrollY)) === 0);
    for (const tab of ["Learn", "Watch", "Import", "Save", "Play"]) {
      await you.tab(tab);
      const right = await page
        .locator("#panels :is(button, select, input)")
        .evaluateAll((all) => Math.max(...all.map((each) => each.getBoundingClientRect().right)));
      assert(right <= 360, tab);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, tab);
    }
    await you.open(linkTo(SMALL, "2x2"));
    await you.isTold("kept under My games");
    // The message stays up, and must not cover the tabs.
    await you.tab("Learn");
  },
  { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true },
);
