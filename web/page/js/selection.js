// Which cells are selected. The cursor is the one that the keyboard moves on from.

import { emit, state } from "./store.js";

/** Whether something has been written in the cells since they were selected. */
let used = false;

/**
 * @param {number} cursor
 * @param {Iterable<number>} cells
 */
function set(cursor, cells) {
  used = false;
  Object.assign(state, { selected: cursor, selection: new Set(cells) });
  emit("view");
}

/** @param {number} cell */
export const select = (cell) => set(cell, [cell]);

/** @param {number} cell */
export const extend = (cell) => set(cell, [...state.selection, cell]);

/** @param {number} cell */
export function toggle(cell) {
  const others = [...state.selection].filter((other) => other !== cell);
  set(cell, state.selection.has(cell) ? others : [...others, cell]);
}

/** @param {number} cell */
export const moveCursor = (cell) => set(cell, state.selection);

export function collapse() {
  if (state.selected >= 0) select(state.selected);
}

export function markUsed() {
  used = true;
}

/** With Select on, a tap adds its cell, but one after writing starts afresh. */
export const isGathering = () => state.several && !used;
