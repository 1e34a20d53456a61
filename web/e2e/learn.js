import assert from "node:assert/strict";
import { test } from "node:test";
import { judge } from "../page/js/game/drill.js";
import { emptyPosition } from "../page/js/game/position.js";
import { ask, scenario } from "./harness.js";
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
    assert.equal(await page.locator(".marks path").count(), 1, "other singles stay hidden");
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

/** Gives a function that presses a button, and gives the drill that comes. The first has `seed`. */
async function watchDrills(you, seed) {
  let asked;
  await you.intercept("game/drill", ({ query }) => {
    asked(query.includes("seed=") ? query : (query += `&seed=${seed}`));
    return { query };
  });
  return async (button) => {
    const [query] = await Promise.all([new Promise((it) => (asked = it)), you.press(button)]);
    await you.sees("#drill-text", "Find one");
    return (await ask(`game/drill?${query}`)).json();
  };
}

const strikesOf = ({ deduction }) =>
  deduction.eliminations.flatMap(([[row, column], digits]) =>
    digits.map((digit) => [row * 9 + column, `${digit}`]),
  );

scenario("a drill judges each move, survives undo, and is no game", async (you, page) => {
  await you.open(linkTo(SMALL, "2x2"));
  await you.tab("Learn");
  const drillFrom = await watchDrills(you, 1);
  await page.selectOption("#technique", "x_wing_row");
  const drill = await drillFrom("Practise it");
  assert(await page.isHidden("#timer"));
  const [first, ...rest] = strikesOf(drill.instances[0]);
  await you.type(first[0], `${drill.solution[first[0]]}`);
  await you.sees("#drill-text", /Wrong.*its true digit/);
  await you.press("Undo");
  await you.sees("#drill-text", "Find one");
  for (const strike of rest) await you.type(...strike);
  await you.sees("#drill-text", /Partly found.*strikes 1 more/);
  await you.type(...first);
  await you.sees("#drill-text .verdict", /^Found$/);
  await you.audit();

  const next = await drillFrom("Another drill");
  assert.notDeepEqual(next.game.givens, drill.game.givens);
  await you.press("Where?");
  await you.sees("#drill-text", next.instances[0].nudge.sentence);
  await you.press("Show me");
  assert.equal(await page.locator("#pattern .struck").count(), strikesOf(next.instances[0]).length);
  await you.press("Apply");
  await you.sees("#drill-text", "Found, with help");
  await page.click("#drill-close");
  assert.equal(await you.line(), SMALL);
  assert(await page.isVisible("#timer"));
  assert.equal(await page.getAttribute("#pencil", "aria-pressed"), "false");
  assert.doesNotMatch(await page.evaluate(() => JSON.stringify(localStorage)), /Practice/);
});

scenario("a drill counts any help, and brings back no removed game", async (you, page) => {
  await you.open(linkTo(SMALL, "2x2"));
  await you.tab("Learn");
  const drill = await (await watchDrills(you, 0))("Practise it");
  await you.press("Check");
  await you.isTold("All right so far");
  for (const strike of strikesOf(drill.instances[0])) await you.type(...strike);
  await you.sees("#drill-text", "Found, with help");
  await page.getByRole("button", { name: "Remove" }).click();
  await page.click("#drill-close");
  await you.sees("#caption", "4×4");
  await you.sees("#unfinished-count", /^0$/);
});

scenario("an explanation promises no Undo or move that a finish forbids", async (you, page) => {
  await you.open(linkTo(SMALL_SOLUTION.replace("1", "."), "2x2"));
  await you.tab("Learn");
  for (const step of ["From where I am", "Last step", "Continue from here"]) await you.press(step);
  await you.sees("#finish", "with help from the explanation");
  assert.doesNotMatch(await page.textContent("#notice"), /Undo/);
  await you.tab("Learn");
  await you.press("From the start");
  await you.sees("#step-text", "Step 1 of 1");
  assert(await page.isHidden("#play-on"));
});

test("any instance of a technique answers a drill, by strikes or by a digit", () => {
  const start = { ...emptyPosition({ box: [2, 2], variant: "classic" }), filled: true };
  start.marks.fill(0b1111);
  const instances = [
    {
      eliminations: [
        [
          [0, 0],
          [2, 3, 4],
        ],
      ],
    },
    {
      eliminations: [
        [
          [3, 3],
          [2, 3],
        ],
      ],
    },
    { position: [1, 1], value: 4 },
  ].map((deduction) => ({ deduction }));
  const drill = { solution: [...SMALL_SOLUTION].map(Number), instances };
  const verdict = (marks, entries = {}) => {
    const now = structuredClone(start);
    Object.assign(now.marks, marks);
    Object.assign(now.entries, entries);
    const { kind, instance } = judge(start, now, drill);
    return `${kind} ${instance ?? ""}`.trim();
  };
  assert.equal(verdict({}), "open");
  assert.equal(verdict({ 15: 0b1101 }), "partly 1");
  assert.equal(verdict({ 15: 0b1001 }), "found 1");
  assert.equal(verdict({ 15: 0b1001, 2: 0b1110 }), "found 1");
  assert.equal(verdict({ 15: 0b1000 }), "wrong");
  assert.equal(verdict({ 2: 0b1110 }), "unrelated");
  assert.equal(verdict({}, { 0: 1 }), "found 0");
  assert.equal(verdict({}, { 5: 4 }), "found 2");
  assert.equal(verdict({ 5: 0b1000 }), "partly 2");
  assert.equal(verdict({}, { 5: 3 }), "wrong");
  assert.equal(verdict({}, { 2: 3 }), "unrelated");
});

scenario("hints go on past strikes, and leave the player's notes", async (you, page) => {
  const { game, instances } = await (
    await ask("game/drill?technique=locked_pointing&seed=0")
  ).json();
  const digits = game.givens.map((given, cell) => given || (game.entries?.[cell] ?? 0));
  await you.open(linkTo(digits.join("")));
  const cell = digits.findIndex(
    (it, at) => !it && strikesOf(instances[0]).every(([i]) => i !== at),
  );
  await you.type(cell, `Shift+Digit${game.candidates[cell][0]}`);
  const before = await you.names();
  const follow = async () => {
    for (const step of ["Hint", "Which technique?", "Show me"]) await you.press(step);
    return page.textContent("#hint-text .sentence");
  };
  const first = await follow();
  await you.press("Apply");
  assert.deepEqual(await you.names(), before);
  assert.notEqual(await follow(), first);
  // What the notes cannot record is not stored, so that hint comes again.
  await you.reload();
  assert.equal(await follow(), first);
});

scenario("a candidate of two sets shows the signs of both", async (you, page) => {
  await you.open(linkTo(SMALL, "2x2"));
  const candidates = [0, 1].map((set) => ({ position: [0, 1], value: 2, role: "set", set }));
  const pattern = { cells: [], houses: [], covers: [], links: [], candidates };
  const deductions = [{ type: "als_xz", sentence: "Two sets.", pattern }];
  const nudge = { houses: [], sentence: "Look." };
  await you.intercept("game/hint", () => ({
    json: { status: "hint", candidates: Array(16).fill([]), deductions, nudge },
  }));
  for (const step of ["Hint", "Which technique?", "Show me"]) await you.press(step);
  const [under, over] = await page
    .locator("#pattern .badge")
    .evaluateAll((badges) => badges.map((badge) => badge.getBBox().width));
  assert(under > over * 1.25);
});
