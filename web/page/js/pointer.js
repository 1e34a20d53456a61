// Selecting cells with a mouse or a finger.

import { byId } from "./dom.js";
import { extend, isGathering, select, toggle } from "./selection.js";
import { goToCell } from "./stage.js";
import { state } from "./store.js";

/** A drag takes a cell only this near its middle, so that it can pass between two at a corner. */
const REACH = 0.4;

/** @param {EventTarget | null} target */
export function cellOf(target) {
  const element = target instanceof Element ? target.closest("[data-cell]") : null;
  return element ? Number(element.getAttribute("data-cell")) : undefined;
}

/** @param {PointerEvent} event */
function cellUnder({ clientX, clientY }) {
  const element = document.elementFromPoint(clientX, clientY)?.closest("[data-cell]");
  if (!element) return undefined;
  const { x, y, width, height } = element.getBoundingClientRect();
  const offsets = [(clientX - x) / width, (clientY - y) / height];
  return offsets.every((offset) => Math.abs(offset - 0.5) < REACH) ? cellOf(element) : undefined;
}

export function setUpPointer() {
  const grid = byId("grid");
  /** @type {{last: number, taken: boolean} | undefined} */
  let drag;

  /** @param {MouseEvent} event */
  function choose({ target, ctrlKey, metaKey, shiftKey }) {
    const cell = cellOf(target);
    if (cell === undefined) return;
    const adds = ctrlKey || metaKey || shiftKey || isGathering();
    (adds && !state.game.draft ? toggle : select)(cell);
  }

  // A tap comes as this too.
  grid.addEventListener("mousedown", (event) => event.button === 0 && choose(event));
  // A screen reader's click may come alone.
  grid.addEventListener("click", (event) => {
    if (event.detail === 0 && cellOf(event.target) !== state.selected) choose(event);
  });
  grid.addEventListener("focusin", ({ target }) => {
    const cell = cellOf(target);
    if (cell !== undefined && cell !== state.selected) select(cell);
  });

  grid.addEventListener("pointerdown", ({ target, pointerType, button }) => {
    const [last, taken] = [cellOf(target), pointerType === "mouse"];
    // Unless Select is on, a finger scrolls the page.
    const drags = button === 0 && (taken || state.several) && !state.game.draft;
    drag = drags && last !== undefined ? { last, taken } : undefined;
  });
  grid.addEventListener("pointermove", (event) => {
    const cell = drag && cellUnder(event);
    if (!drag || cell === undefined || cell === drag.last) return;
    if (!drag.taken) (isGathering() ? extend : select)(drag.last);
    drag = { last: cell, taken: true };
    goToCell(cell, extend);
  });
  for (const end of ["pointerup", "pointercancel"]) addEventListener(end, () => (drag = undefined));
}
