// Pointing at a cell's name in a sentence, such as r4c5, points the cell out on the board.

import { byId, html } from "../dom.js";

/**
 * The text, with each cell's name in an element of its own.
 * @param {string} text
 */
export function withReferences(text) {
  return text
    .split(/\b(r\d+c\d+)\b/)
    .map((part, index) => (index % 2 ? html("span", { class: "reference" }, part) : part));
}

/** @param {Element[]} references */
function pointOut(references) {
  const grid = byId("grid");
  for (const cell of grid.querySelectorAll(".pointed")) cell.classList.remove("pointed");
  for (const reference of references) {
    const [row, column] = (reference.textContent ?? "").slice(1).split("c").map(Number);
    grid.children[row - 1]?.children[column - 1]?.classList.add("pointed");
  }
}

/** Points out nothing, for when the words under the pointer have gone. */
export const stopPointing = () => pointOut([]);

export function setUpReferences() {
  document.addEventListener("pointerover", ({ target }) => {
    if (!(target instanceof Element)) return;
    if (target.matches(".reference")) pointOut([target]);
    else if (target.matches(".argument p")) pointOut([...target.children]);
    else stopPointing();
  });
}
