// The moves that a player can make, and what they do to the marks.

import { apply } from "./game.js";
import { bit, cellAt, maskOf } from "./grid.js";
import { layoutOf, peersOf } from "./layouts.js";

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
  const all = layoutOf(position).allowed.map(maskOf);
  const { givens } = position;
  return seenIn(position, givens).map((seen, cell) => (givens[cell] ? 0 : all[cell] & ~seen));
}

/**
 * The marks on show. An entry hides those under it, and its own digit among its peers' marks.
 * @param {Position} position
 * @param {number[]} marks Or its corner notes.
 */
export function shownMarks(position, marks = position.marks) {
  const { entries } = position;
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
 * Writes a digit in several cells, as one move.
 * @param {Position} position
 * @param {number[]} cells
 * @param {number} digit
 * @returns {Move}
 */
export function enterAll(position, cells, digit) {
  if (cells.length === 1) return enter(position, cells[0], digit);
  const after = { ...position, entries: [...position.entries], marks: [...position.marks] };
  for (const cell of cells) apply(after, enter(after, cell, digit));
  return { ...rewrite(position, after.entries, after.marks, after.filled), reveals: false };
}

/**
 * Changes the marks, or the corner notes, of empty cells.
 * @param {Position} position
 * @param {"marks" | "corners"} kind
 * @param {number[]} cells
 * @param {(mask: number) => number} change
 * @returns {Move}
 */
export function changeNotes({ marks, corners, filled }, kind, cells, change) {
  return kind === "marks"
    ? { cells: cells.map((cell) => [cell, 0, change(marks[cell])]), filled }
    : { cells: [], corners: cells.map((cell) => [cell, change(corners[cell])]), filled };
}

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
  /** @type {Move["corners"]} */
  const corners = [];
  for (const [place, digits] of deduction.eliminations ?? []) {
    const [cell, kept] = [cellAt(position, place), ~maskOf(digits)];
    marks[cell] &= kept;
    if (position.corners[cell]) corners.push([cell, position.corners[cell] & kept]);
  }
  const move = rewrite(position, position.entries, marks, !notes);
  return corners.length > 0 ? { ...move, corners } : move;
}
