// The choice of a new puzzle.

import { find, html, onClick } from "../dom.js";
import { range } from "../game/grid.js";
import { newPuzzle } from "../open.js";
import { on, state } from "../store.js";

const size = find("new-size", HTMLSelectElement);
const variant = find("new-variant", HTMLSelectElement);
const difficulty = find("new-difficulty", HTMLSelectElement);

/** Only 9x9 has levels, no 4x4 is hard, and only a diagonal one can be medium. */
function offerDifficulties() {
  const chosen = difficulty.value || "easy";
  const small = variant.value === "diagonal" ? ["Easy", "Medium"] : ["Easy"];
  const named = size.value === "2" ? small : ["Easy", "Medium", "Hard"];
  const options = named.map((name) => html("option", { value: name.toLowerCase() }, name));
  if (size.value === "3") {
    options.push(
      ...range(9).map((index) => html("option", { value: index + 1 }, `Level ${index + 1}`)),
    );
  }
  difficulty.replaceChildren(...options);
  difficulty.selectedIndex = Math.max(
    0,
    options.findIndex((option) => option.value === chosen),
  );
}

function choice() {
  const scale = /^\d$/.test(difficulty.value) ? "level" : "difficulty";
  return { size: size.value, variant: variant.value, [scale]: difficulty.value };
}

/** Makes the form ask for another like the puzzle on the board. */
function followGame() {
  const { box, origin, title } = state.game;
  if (origin !== "new" || !box) return;
  size.value = `${box[0]}`;
  variant.value = state.game.variant;
  offerDifficulties();
  const named = [...difficulty.options].find(({ text }) =>
    title.toLowerCase().endsWith(text.toLowerCase()),
  );
  if (named) named.selected = true;
}

export function setUpNewGame() {
  for (const menu of [size, variant]) menu.addEventListener("change", offerDifficulties);
  offerDifficulties();
  on("game", followGame);
  onClick("new-puzzle", () => newPuzzle(choice()));
  onClick("another", () => newPuzzle(choice()));
  onClick("daily", () => newPuzzle({ ...choice(), daily: new Date().toISOString().slice(0, 10) }));
}
