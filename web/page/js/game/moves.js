// The moves that a player can make, and what they do to the marks.

import { bit, cellAt, maskOf, peersOf, sideOf } from "./grid.js";

/** @import { Deduction, Move, Position } from "../types.js" */

/**
 * For each cell, the digits that its peers hold.
 * @param {Position} position
 * @param {number[]} digits
 */
const seenIn = (position, digits) =>
  peersOf(position).map((peers) => maskOf(peers.map((peer) => digits[peer]).filter(Boolean)));

/**
 * Every mark that the givens allow. Entries only hide marks, so these stay complete when one goes.
 * @param {Position} position
 */
function allMarks(position) {
  const all = 2 ** sideOf(position) - 1;
  const { givens } = position;
  return seenIn(position, givens).map((seen, cell) => (givens[cell] ? 0 : all & ~seen));
}

/**
 * The marks on show. An entry hides those under it, and its own digit among its peers' marks.
 * @param {Position} position
 */
export function shownMarks(position) {
  const { entries, marks } = position;
  return seenIn(position, entries).map((seen, cell) => (entries[cell] ? 0 : marks[cell] & ~seen));
}

/**
 * Sets every cell but the givens.
 * @param {Position} position
 * @param {number[]} digits
 * @param {number[]} marks
 * @param {boolean} filled
 * @returns {Move}
 */
export function rewrite({ givens }, digits, marks, filled) {
  return {
    cells: givens.map((given, cell) => (given ? [cell, 0, 0] : [cell, digits[cell], marks[cell]])),
    filled,
  };
}

/**
 * Whether the marks were filled in round this entry, as in a file from another program, and so
 * lack all that it rules out. A cell whose marks the player erased looks the same but for its past.
 * @param {Position & {past?: Move[]}} position
 * @param {number} cell
 */
function predatesMarks({ entries, marks, filled, past = [] }, cell) {
  const hadNone = (/** @type {Move} */ move) =>
    move.filled && move.cells.some(([at, digit, mask]) => at === cell && !digit && !mask);
  return filled && entries[cell] > 0 && !marks[cell] && !past.some(hadNone);
}

/**
 * Writes a digit, or 0 to take one away. In a draft, it is a clue.
 * @param {Position} position
 * @param {number} cell
 * @param {number} digit
 * @returns {Move}
 */
export function enter(position, cell, digit) {
  const { entries, marks, filled } = position;
  if (position.draft) return { cells: [[cell, digit, 0]], filled };
  if (!predatesMarks(position, cell)) return { cells: [[cell, digit, marks[cell]]], filled };
  const all = allMarks(position);
  const complete = marks.with(cell, all[cell]);
  for (const peer of peersOf(position)[cell]) {
    if (!predatesMarks(position, peer)) complete[peer] |= all[peer] & bit(entries[cell]);
  }
  return rewrite(position, entries.with(cell, digit), complete, filled);
}

/**
 * @param {Position} position
 * @param {number} cell
 * @param {number} marks
 * @returns {Move}
 */
export const setMarks = ({ filled }, cell, marks) => ({ cells: [[cell, 0, marks]], filled });

/** @param {Position} position */
export const fillMarks = (position) =>
  rewrite(position, position.entries, allMarks(position), true);

/** @param {Position} position */
export const clearMarks = (position) =>
  rewrite(position, position.entries, Array(position.marks.length).fill(0), false);

/**
 * @param {Position} position
 * @param {number[]} solution
 * @returns {Move}
 */
export const reveal = (position, solution) => ({
  ...rewrite(position, solution, position.marks, position.filled),
  reveals: true,
});

/**
 * Whether there are marks that the player made by hand, and that may be partial.
 * @param {Position} position
 */
export const hasNotes = ({ filled, marks }) => !filled && marks.some(Boolean);

/**
 * Where there are no marks, striking a candidate fills them in, to have something to strike from.
 * @param {Position} position
 * @param {Deduction} deduction
 */
export function followHint(position, deduction) {
  if (deduction.position && deduction.value) {
    return enter(position, cellAt(position, deduction.position), deduction.value);
  }
  const notes = hasNotes(position);
  const marks = position.filled || notes ? [...position.marks] : allMarks(position);
  for (const [place, digits] of deduction.eliminations ?? []) {
    marks[cellAt(position, place)] &= ~maskOf(digits);
  }
  return rewrite(position, position.entries, marks, !notes);
}
