// What the digits mean for a variant's clues: those that are broken, what a cage may hold, and the
// finish. The solver says, after each move.

import * as api from "../api.js";
import { byId, html, plural } from "../dom.js";
import { isFinished } from "../game/game.js";
import { cellAt, symbolOf } from "../game/grid.js";
import { clashesIn } from "../game/layouts.js";
import { digitsOf, toApi } from "../game/position.js";
import { notify } from "../notice.js";
import { confirmSolution, emit, on, state } from "../store.js";
import { Task } from "../task.js";

/** @import { Cage } from "../types.js" */

const task = new Task("game", "move");
const line = byId("cage");

/** @type {Cage[]} */
let cages = [];

/** @param {Cage} cage */
function describeCage({ cells, total, combinations, more }) {
  const sets = combinations.map((digits) => digits.map(symbolOf).join(""));
  const list =
    sets.length > 0 ? sets.join(", ") + (more ? " and more" : "") : "no combination fits";
  const name = html("b", {}, `Cage of ${total} in ${plural(cells.length, "cell")}: `);
  return html("p", {}, name, list);
}

function showCages() {
  const { game, selected } = state;
  const own = cages.filter(({ cells }) => cells.some((place) => cellAt(game, place) === selected));
  const advice = html("p", { class: "aside" }, "Choose a cell to see what its cage may hold.");
  const parts = own.length > 0 ? own.map(describeCage) : [advice];
  line.hidden = cages.length === 0 || isFinished(game);
  // A screen reader would say it all again.
  if (line.textContent !== parts.map((part) => part.textContent).join(""))
    line.replaceChildren(...parts);
}

/** @param {string[]} broken */
function pointOutFaults(broken) {
  const { game } = state;
  const digits = digitsOf(game);
  if (game.draft || !digits.every(Boolean)) return;
  const { size } = clashesIn(game, digits);
  const cause = size > 0 ? `${plural(size, "cell")} clash` : `the ${broken[0]} does not hold`;
  if (size > 0 || broken.length > 0) notify(`The grid is full, but not solved: ${cause}.`);
}

function review() {
  const { game } = state;
  if (!game.rules) return pointOutFaults([]);
  task.run("", async (signal) => {
    const progress = await api.progress(toApi(game), signal);
    const places = progress.broken.flatMap(({ cells }) => cells);
    state.broken = new Set(places.map((place) => cellAt(game, place)));
    cages = progress.cages;
    emit("view");
    if (progress.solved) confirmSolution(digitsOf(game));
    else pointOutFaults(progress.broken.map(({ clue }) => clue));
  });
}

export function setUpClues() {
  on("game", () => (cages = []));
  on(["game", "move"], review);
  on(["game", "move", "view"], showCages);
}
