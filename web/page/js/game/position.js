// Positions, and their form in the API.

import { Problem } from "../api.js";
import { MAX_SIDE, describeShape, digitsIn, maskOf, shapeOf, sideOf } from "./grid.js";
import { clashesIn } from "./layouts.js";

/** @import { ApiGame, Position, Shape } from "../types.js" */

const SETTERS = ["title", "author", "ruleset", "cosmetics"];

/**
 * @param {Shape} shape
 * @returns {Position}
 */
export function emptyPosition(shape) {
  const zeros = () => Array(sideOf(shape) ** 2).fill(0);
  return {
    ...shapeOf(shape),
    givens: zeros(),
    entries: zeros(),
    marks: zeros(),
    corners: zeros(),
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
  const { givens, draft, setter } = position;
  return { ...emptyPosition(position), givens, draft, ...(setter && { setter }) };
}

/**
 * The givens and the entries together.
 * @param {Position} position
 */
export const digitsOf = ({ givens, entries }) =>
  givens.map((given, cell) => given || entries[cell]);

/** @param {Position & {solution?: number[]}} position */
export function isComplete(position) {
  const digits = digitsOf(position);
  if (position.rules) return `${digits}` === `${position.solution}`;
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
  const setter = Object.entries(game).filter(([name]) => SETTERS.includes(name));
  const marks = game.candidates ?? game.notes;
  return {
    ...empty,
    givens: game.givens,
    entries: game.entries ?? empty.entries,
    marks: marks?.map((digits) => maskOf(digits ?? [])) ?? empty.marks,
    corners: game.corners?.map(maskOf) ?? empty.corners,
    filled: Boolean(game.candidates),
    draft: Boolean(game.draft),
    ...(setter.length > 0 && { setter: Object.fromEntries(setter) }),
  };
}

/**
 * @param {Position} position
 * @returns {ApiGame}
 */
export const puzzleOf = (position) => ({ ...shapeOf(position), givens: position.givens });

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
  const game = { ...toApi(position, false), ...position.setter, draft: position.draft };
  if (position.corners.some(Boolean)) game.corners = position.corners.map(digitsIn);
  const marks = position.marks.map(digitsIn);
  return position.filled
    ? { ...game, candidates: marks, complete: true }
    : { ...game, notes: marks };
}
