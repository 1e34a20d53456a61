// The moves that a player can make.

import { bit, cellAt, maskOf, peersOf, sideOf } from "./grid.js";
import { digitsOf } from "./position.js";

/** @import { Hint, Move, Position } from "../types.js" */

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
    cells: givens.map((given, cell) =>
      given ? [cell, 0, 0] : [cell, digits[cell], digits[cell] ? 0 : marks[cell]],
    ),
    filled,
  };
}

/**
 * Writes a digit, or 0 to take one away, and keeps the peers' marks in step.
 * @param {Position} position
 * @param {number} cell
 * @param {number} digit
 */
export function enter(position, cell, digit) {
  const peers = peersOf(position);
  const digits = digitsOf(position);
  const marks = [...position.marks];
  const old = digits[cell];
  digits[cell] = digit;
  if (old && position.filled) {
    // Filled-in marks must stay complete, so give back what the old digit had ruled out.
    const unseen = (/** @type {number} */ at) =>
      ~maskOf(peers[at].map((peer) => digits[peer]).filter(Boolean));
    marks[cell] = unseen(cell) & (2 ** sideOf(position) - 1);
    for (const peer of peers[cell]) marks[peer] |= unseen(peer) & bit(old);
  }
  if (digit) for (const peer of peers[cell]) marks[peer] &= ~bit(digit);
  return rewrite(position, digits, marks, position.filled);
}

/**
 * @param {Position} position
 * @param {number} cell
 * @param {number} marks
 * @returns {Move}
 */
export const setMarks = ({ filled }, cell, marks) => ({ cells: [[cell, 0, marks]], filled });

/**
 * Striking a candidate fills in the marks, or there would be nothing to strike it from.
 * @param {Position} position
 * @param {Hint} hint
 */
export function followHint(position, { deductions: [deduction], candidates }) {
  if (deduction.position && deduction.value) {
    return enter(position, cellAt(position, deduction.position), deduction.value);
  }
  const marks = candidates.map(maskOf);
  for (const [place, digits] of deduction.eliminations ?? []) {
    marks[cellAt(position, place)] &= ~maskOf(digits);
  }
  return rewrite(position, position.entries, marks, true);
}
