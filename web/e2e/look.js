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
      await page.getByText("About this puzzle").click();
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
