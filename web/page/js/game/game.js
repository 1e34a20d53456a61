// A game: a position with its history.

import { isComplete } from "./position.js";

/** @import { Game, Move, Origin, Position } from "../types.js" */

/**
 * @param {Position} position
 * @param {Origin} origin
 * @param {string} title
 * @returns {Game}
 */
export function createGame(position, origin, title) {
  return { ...structuredClone(position), origin, title, past: [], future: [], elapsed: 0 };
}

/** @param {Game} game */
export const isFinished = (game) => game.origin !== "draft" && isComplete(game);

/**
 * Whether the last move entered a single digit, as a player's does and the solver's does not.
 * @param {Game} game
 */
export const endedByHand = ({ past, entries }) =>
  past.at(-1)?.cells.filter(([cell, entry]) => entry !== entries[cell]).length === 1;

/**
 * Whether leaving the game would lose any of the player's work.
 * @param {Game} game
 */
export function inProgress(game) {
  if (game.origin === "blank" || isFinished(game)) return false;
  if (game.origin === "draft") return game.entries.some(Boolean);
  if (game.origin === "brought" && [...game.entries, ...game.marks].some(Boolean)) return true;
  return game.origin === "typed" || game.past.length + game.future.length > 0;
}

/**
 * @param {Game} game
 * @param {Move} move
 * @returns {Move} The move that takes it back.
 */
function apply(game, { cells, filled }) {
  /** @type {Move} */
  const back = { cells: [], filled: game.filled };
  for (const [cell, entry, marks] of cells) {
    if (game.entries[cell] === entry && game.marks[cell] === marks) continue;
    back.cells.push([cell, game.entries[cell], game.marks[cell]]);
    game.entries[cell] = entry;
    game.marks[cell] = marks;
  }
  game.filled = filled;
  return back;
}

/**
 * @param {Game} game
 * @param {Move} move
 * @returns {boolean} Whether anything changed.
 */
export function play(game, move) {
  const back = apply(game, move);
  if (back.cells.length === 0 && back.filled === move.filled) return false;
  game.past.push(back);
  game.future = [];
  return true;
}

/**
 * @param {Game} game
 * @param {Move[]} from
 * @param {Move[]} to
 */
function travel(game, from, to) {
  const move = from.pop();
  if (move) to.push(apply(game, move));
  return move !== undefined;
}

/** @param {Game} game */
export const undo = (game) => travel(game, game.past, game.future);

/** @param {Game} game */
export const redo = (game) => travel(game, game.future, game.past);
