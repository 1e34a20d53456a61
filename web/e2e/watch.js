// Watching the engine search.

import assert from "node:assert/strict";
import { scenario } from "./harness.js";
import { HARD, SMALL, SMALL_SOLUTION, linkTo } from "./visitor.js";

const HARDER = "..1.3.8..........3..75...9.4.....6.7.782......6..41.3...5..93...9...5.2.8..4.....";

async function watch(you, link, choices = {}) {
  await you.open(link);
  await you.tab("Watch");
  for (const [id, value] of Object.entries(choices)) await you.page.selectOption(`#${id}`, value);
}

/** Steps through events, and gives what the page shows after each. It runs in the page, for speed. */
function step(page, count) {
  return page.evaluate(async (most) => {
    const [event, frames] = [document.getElementById("event"), []];
    while (frames.length < most && event.textContent !== "Solved") {
      await new Promise((shown) => {
        new MutationObserver(shown).observe(event, { childList: true });
        document.getElementById("watch-step").click();
      });
      await new Promise((drawn) => setTimeout(drawn));
      frames.push({
        sentence: event.textContent,
        counts: [...document.querySelectorAll("#watch dd")].map((count) => count.textContent),
        cells: [...document.querySelectorAll(".cell")].map((cell) => cell.ariaLabel.split(", ")[2]),
      });
    }
    return frames;
  }, count);
}

/** Checks each 9×9 board and its counts against the sentences so far, and gives their verbs. */
function check(frames) {
  const [verbs, trials] = [new Set(), new Set()];
  let [backtracks, nodes] = [0, 0];
  frames.forEach(({ sentence, counts, cells }, number) => {
    const [, verb, row, column, digit] = sentence.match(/^(.+) r(\d)c(\d) = (\d)$/) ?? [];
    if (!verb) return;
    const cell = (row - 1) * 9 + (column - 1);
    verbs.add(verb);
    if (verb === "Take back") {
      assert.match(cells[cell], /^marks/, sentence);
      trials.delete(cell);
      backtracks++;
    } else {
      assert.equal(cells[cell], `${verb === "Try" ? "trial" : "entry"} ${digit}`, sentence);
      assert.notEqual(cells[cell], frames[number - 1]?.cells[cell], sentence);
      if (verb === "Try") trials.add(cell);
      if (verb !== "Deduce") nodes++;
    }
    const bracketed = [...cells.keys()].filter((index) => cells[index].startsWith("trial"));
    assert.deepEqual(new Set(bracketed), trials, sentence);
    assert.deepEqual(counts.map(Number), [backtracks, nodes, trials.size], sentence);
  });
  return [...verbs].sort();
}

scenario("the board shows what each sentence says, from page to page", async (you, page) => {
  await you.intercept("game/search", ({ query }) => ({
    query: query.replace(/limit=\d+/, "limit=17"),
  }));
  await watch(you, linkTo(HARDER));
  assert.deepEqual(check(await step(page, 40)), ["Deduce", "Take back", "Try"]);
});

scenario("learning is offered only the prunings that it follows", async (you, page) => {
  await watch(you, linkTo(HARDER), { pruning: "none", method: "learning" });
  const offered = () =>
    page.locator("#pruning option:not([disabled])").evaluateAll((all) => all.map((it) => it.value));
  assert.deepEqual(await offered(), ["ac-fc", "ac3", "full"]);
  assert.equal(await page.inputValue("#pruning"), "ac-fc");
  assert.deepEqual(check(await step(page, 60)), ["Deduce", "Take back", "Try"]);
  await page.selectOption("#method", "backtracking");
  assert.equal((await offered()).length, 5);
});

scenario("min-conflicts makes only real moves", async (you, page) => {
  await watch(you, linkTo(HARD), { method: "min-conflicts" });
  assert(await page.isDisabled("#ordering"));
  assert.equal(await page.textContent("#nodes-name"), "Moves");
  assert.deepEqual(check(await step(page, 60)), ["Move"]);
});

scenario("skipping ends as stepping does, and watching is help", async (you, page) => {
  const help = () =>
    page.evaluate(() =>
      Object.entries(localStorage)
        .filter(([key]) => key.startsWith("csp.sudoku.game."))
        .flatMap(([, game]) => JSON.parse(game).help),
    );
  await watch(you, linkTo(SMALL, "2x2"));
  assert.deepEqual(await help(), []);
  await you.press("Skip to the end");
  await you.sees("#event", "Solved");
  assert.equal(await you.line(), SMALL_SOLUTION);
  assert.deepEqual(await help(), ["watch"]);

  const seen = async () => [await you.names(), await page.textContent("#watch .card")];
  const skipped = await seen();
  await you.press("Start again");
  await step(page, 100);
  assert.deepEqual(await seen(), skipped);
});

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
