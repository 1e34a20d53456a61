// The choice of a new puzzle.

import { find, html, onClick } from "../dom.js";
import { range, sideOf } from "../game/grid.js";
import { newPuzzle } from "../open.js";
import { on, state } from "../store.js";

const size = find("new-size", HTMLSelectElement);
const variant = find("new-variant", HTMLSelectElement);
const difficulty = find("new-difficulty", HTMLSelectElement);

const isPlain = () => ["classic", "diagonal"].includes(variant.value);

/** The other variants come in 6x6 and 9x9. */
function offerSizes() {
  for (const option of size.options)
    option.disabled = !isPlain() && !["6", "9"].includes(option.value);
  if (size.selectedOptions[0]?.disabled ?? true) size.value = "9";
}

/** Only a plain 9x9 has levels, no 4x4 is hard, and only a diagonal one can be medium. */
function offerChoices() {
  offerSizes();
  const chosen = difficulty.value || "easy";
  const small = variant.value === "diagonal" ? ["Easy", "Medium"] : ["Easy"];
  const named = size.value === "4" ? small : ["Easy", "Medium", "Hard"];
  const options = named.map((name) => html("option", { value: name.toLowerCase() }, name));
  if (size.value === "9" && isPlain()) {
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
  return { side: size.value, variant: variant.value, [scale]: difficulty.value };
}

/** Makes the form ask for another like the puzzle on the board. */
function followGame() {
  const { game } = state;
  if (game.origin !== "new") return;
  const title = game.title.toLowerCase();
  const names = [...variant.options].map(({ value }) => value);
  size.value = `${sideOf(game)}`;
  variant.value =
    names.find((name) => title.endsWith(` ${name}`) || name === game.variant) ?? "classic";
  offerChoices();
  const named = [...difficulty.options].find(({ text }) => title.includes(text.toLowerCase()));
  if (named) named.selected = true;
}

export function setUpNewGame() {
  for (const menu of [size, variant]) menu.addEventListener("change", offerChoices);
  offerChoices();
  on("game", followGame);
  onClick("new-puzzle", () => newPuzzle(choice()));
  onClick("another", () => newPuzzle(choice()));
  onClick("daily", () => newPuzzle({ ...choice(), daily: new Date().toISOString().slice(0, 10) }));
}
