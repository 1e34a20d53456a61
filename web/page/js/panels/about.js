// The puzzle's rules, whether it is unique, and its ratings, which are fetched only while on show.

import * as api from "../api.js";
import { byId, capital, find, html } from "../dom.js";
import { sideOf, symbolOf } from "../game/grid.js";
import { puzzleOf } from "../game/position.js";
import { on, state } from "../store.js";
import { Task } from "../task.js";
import { loadTechniques, titleOf } from "../techniques.js";

const VERDICTS = { unique: "Exactly one", multiple: "More than one", unsolvable: "None" };
const SCALES =
  "The solving time is a prediction for a practised player, and a rough one beyond ordinary 9×9 " +
  "puzzles. The SE (Sudoku Explainer) rating grades the hardest step, from 1 to about 12, and " +
  "gives the level. Score adds up all the steps, and effort averages them. Backtracks are the " +
  "wrong guesses of a plain search.";

const task = new Task("game");
const details = find("about", HTMLDetailsElement);
const facts = byId("facts");

/** @type {import("../types.js").Game | undefined} The game that the facts are of. */
let described;

/** @param {[string, string][]} rows */
function add(rows) {
  facts.append(
    ...rows.map(([term, value]) => html("div", {}, html("dt", {}, term), html("dd", {}, value))),
  );
}

/**
 * @param {import("../types.js").Ratings} ratings
 * @returns {[string, string][]}
 */
function rowsOf(ratings) {
  const hardest = ratings.se_hardest ?? ratings.hardest;
  const minutes = Math.max(1, Math.round(ratings.minutes));
  return [
    ["Difficulty", capital(ratings.difficulty)],
    ["Solving time", `About ${minutes} min`],
    ["Level", ratings.level === null ? "Not settled" : `${ratings.level} of 9`],
    ["SE rating", `${ratings.se.toFixed(1)}${ratings.se_capped ? "+" : ""}`],
    ["Hardest step", hardest ? titleOf(hardest) : "None"],
    ["Score", `${ratings.score}`],
    ["Effort", ratings.effort.toFixed(2)],
    ["Backtracks", `${ratings.backtracks}${ratings.backtracks_capped ? "+" : ""}`],
  ];
}

function describe() {
  const { game } = state;
  if (!details.open || described === game || game.draft) return;
  described = game;
  const progress = byId("facts-progress");
  facts.replaceChildren();
  progress.textContent = "Rating…";
  task.run("", async (signal) => {
    try {
      const { status, detail } = await api.check(puzzleOf(game), signal);
      add([
        ["Solutions", VERDICTS[status]],
        ["Clues", `${game.givens.filter(Boolean).length}`],
      ]);
      if (status === "unique") {
        await loadTechniques(signal);
        add(rowsOf(await api.rate(puzzleOf(game), signal)));
      }
      progress.textContent = status === "unique" ? SCALES : capital(detail);
    } catch (error) {
      if (!(error instanceof api.Problem)) throw error;
      progress.textContent = error.message;
      described = undefined;
    }
  });
}

function stateRules() {
  const side = sideOf(state.game);
  const letters = side > 9 ? ` and the letters A to ${symbolOf(side)}` : "";
  const symbols = `the digits 1 to ${Math.min(side, 9)}${letters}`;
  const diagonals = state.game.variant === "diagonal" ? " So must both long diagonals." : "";
  byId("rules-text").textContent =
    `Fill every cell. Each row, column and outlined box must hold ${symbols}, once each.${diagonals}`;
}

export function setUpAbout() {
  on(["game", "move"], stateRules);
  details.addEventListener("toggle", describe);
  on("game", () => {
    described = undefined;
    details.open = ["imported", "typed"].includes(state.game.origin);
    describe();
  });
  on("tab", () => byId(state.tab === "import" ? "import-about" : "play-about").append(details));
}
