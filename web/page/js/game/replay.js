import { cellAt, maskOf } from "./grid.js";
import { cluesOf } from "./position.js";

/** @import { Explanation, Position } from "../types.js" */

/**
 * The position before each step of an explanation, and then the one after its last.
 * @param {Position} start
 * @param {Explanation} explanation
 * @returns {Position[]}
 */
export function replay(start, { candidates, steps }) {
  const { givens, entries } = start;
  let position = { ...cluesOf(start), entries, marks: candidates.map(maskOf), filled: true };
  const positions = [position];
  for (const step of steps) {
    const marks = [...position.marks];
    for (const [place, digits] of step.struck) marks[cellAt(position, place)] &= ~maskOf(digits);
    const placed = step.grid_state.map((digit, cell) => (givens[cell] ? 0 : digit));
    position = { ...position, entries: placed, marks };
    positions.push(position);
  }
  return positions;
}
