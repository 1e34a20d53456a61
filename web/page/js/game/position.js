// Positions, and their form in the API.

import { Problem } from "../api.js";
import { MAX_SIDE, clashesIn, describeShape, digitsIn, maskOf, sideOf } from "./grid.js";

/** @import { ApiGame, Position, Shape } from "../types.js" */

/**
 * @param {Shape} shape
 * @returns {Position}
 */
export function emptyPosition({ box, variant }) {
  const zeros = () => Array(sideOf({ box, variant }) ** 2).fill(0);
  return {
    box,
    variant,
    givens: zeros(),
    entries: zeros(),
    marks: zeros(),
    filled: false,
    draft: false,
  };
}

/**
 * The position without the player's digits and marks.
 * @param {Position} position
 * @returns {Position}
 */
export function cluesOf(position) {
  const { givens, draft } = position;
  return { ...emptyPosition(position), givens, draft };
}

/**
 * The givens and the entries together.
 * @param {Position} position
 */
export const digitsOf = ({ givens, entries }) =>
  givens.map((given, cell) => given || entries[cell]);

/** @param {Position} position */
export function isComplete(position) {
  const digits = digitsOf(position);
  return digits.every(Boolean) && clashesIn(position, digits).size === 0;
}

/**
 * @param {ApiGame} game
 * @returns {Position}
 */
export function fromApi(game) {
  if (sideOf(game) > MAX_SIDE) {
    throw new Problem(
      `That puzzle is ${describeShape(game)}, and this page draws up to 16×16. ` +
        "The csp sudoku commands take larger ones.",
    );
  }
  const empty = emptyPosition(game);
  const marks = game.candidates ?? game.notes;
  return {
    ...empty,
    givens: game.givens,
    entries: game.entries ?? empty.entries,
    marks: marks?.map((digits) => maskOf(digits ?? [])) ?? empty.marks,
    filled: Boolean(game.candidates),
    draft: Boolean(game.draft),
  };
}

/**
 * @param {Position} position
 * @returns {ApiGame}
 */
export const puzzleOf = ({ box, variant, givens }) => ({ box, variant, givens });

/**
 * Marks made by hand are often partial, so by default the solver hears only of filled-in ones.
 * @param {Position} position
 * @param {boolean} withMarks
 */
export function toApi(position, withMarks = position.filled) {
  const game = puzzleOf(position);
  if (position.entries.some(Boolean)) game.entries = position.entries;
  if (withMarks && position.marks.some(Boolean)) {
    game.candidates = position.marks.map((mask) => (mask ? digitsIn(mask) : null));
  }
  return game;
}

/**
 * The position exactly, for files and paper. It is the inverse of `fromApi`.
 * @param {Position} position
 * @returns {ApiGame}
 */
export function asWritten(position) {
  const game = { ...toApi(position, false), draft: position.draft };
  const marks = position.marks.map(digitsIn);
  return position.filled
    ? { ...game, candidates: marks, complete: true }
    : { ...game, notes: marks };
}
