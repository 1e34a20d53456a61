// Whether the puzzle is unique, and its ratings, which are fetched only while on show.

import * as api from "../api.js";
import { byId, capital, find, html } from "../dom.js";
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
 * A variant has only some of the scales.
 * @param {import("../types.js").Ratings} ratings
 * @returns {[string, string][]}
 */
function rowsOf(ratings) {
  const { difficulty, minutes, level, se, score, effort, backtracks } = ratings;
  const hardest = ratings.se_hardest ?? ratings.hardest;
  const rows = {
    Difficulty: capital(difficulty),
    "Solving time":
      minutes === undefined ? minutes : `About ${Math.max(1, Math.round(minutes))} min`,
    Level: level === null ? "Not settled" : level && `${level} of 9`,
    "SE rating": se?.toFixed(1).concat(ratings.se_capped ? "+" : ""),
    "Hardest step": hardest ? titleOf(hardest) : score === undefined ? score : "None",
    Score: score,
    Effort: effort?.toFixed(2),
    Backtracks: backtracks?.toString().concat(ratings.backtracks_capped ? "+" : ""),
  };
  return Object.entries(rows).flatMap(([term, value]) =>
    value === undefined ? [] : [[term, `${value}`]],
  );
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
        [game.rules ? "Given digits" : "Clues", `${game.givens.filter(Boolean).length}`],
      ]);
      if (status === "unique") {
        await loadTechniques(signal);
        add(rowsOf(await api.rate(puzzleOf(game), signal)));
      }
      const scales = game.rules ? "A variant’s difficulty is that of its hardest step." : SCALES;
      progress.textContent = status === "unique" ? scales : capital(detail);
    } catch (error) {
      if (!(error instanceof api.Problem)) throw error;
      progress.textContent = error.message;
      described = undefined;
    }
  });
}

export function setUpAbout() {
  details.addEventListener("toggle", describe);
  on("game", () => {
    described = undefined;
    details.open = ["imported", "typed"].includes(state.game.origin);
    describe();
  });
  on("tab", () => byId(state.tab === "import" ? "import-about" : "play-about").append(details));
}
