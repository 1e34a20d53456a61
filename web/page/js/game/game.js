// A game: a position with its history.

import { shapeOf } from "./grid.js";
import { keyOf } from "./layouts.js";
import { isComplete } from "./position.js";

/** @import { Game, Move, Origin, Position } from "../types.js" */

/** `crypto.randomUUID` is missing from pages that come over plain HTTP from another host. */
export const newId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

/**
 * @param {Position} start
 * @param {Origin} origin
 * @param {string} title
 * @returns {Game}
 */
export function createGame(start, origin, title) {
  const { givens, entries, marks, corners, filled, draft, setter } = start;
  const state = structuredClone({ givens, entries, marks, corners, filled, draft });
  const position = { ...shapeOf(start), ...state, ...(setter && { setter }) };
  const record = { past: [], future: [], elapsed: 0, help: [], played: Date.now() };
  return { id: newId(), title, origin, ...position, ...record };
}

/**
 * Whether it is one of the player's games, which are listed and stored.
 * @param {Game} game
 */
export const isOwn = ({ origin }) => origin !== "blank" && origin !== "drill";

/** @param {Game} game */
export const isFinished = (game) => isOwn(game) && !game.draft && isComplete(game);

/**
 * Whether the solver's digits, and not a last one of the player's, completed the grid.
 * @param {Game} game
 */
export function isRevealed(game) {
  const last = game.past.at(-1);
  if (!last || !isFinished(game)) return false;
  const written = last.cells.filter(([cell, digit]) => digit !== game.entries[cell]);
  return last.reveals ?? written.length > 1;
}

/**
 * A finish stands, but a solution that was only shown can be taken back.
 * @param {Game} game
 */
export const canUndo = (game) => game.past.length > 0 && (!isFinished(game) || isRevealed(game));

/** @param {Game} game */
export const canRedo = (game) => game.future.length > 0 && !isFinished(game);

/**
 * @param {Position} position
 * @param {Move} move
 * @returns {Move} The move that takes it back.
 */
export function apply(position, move) {
  const digits = position.draft ? position.givens : position.entries;
  /** @type {Move} */
  const back = { ...move, cells: [], filled: position.filled };
  for (const [cell, digit, marks] of move.cells) {
    if (digits[cell] === digit && position.marks[cell] === marks) continue;
    back.cells.push([cell, digits[cell], position.marks[cell]]);
    digits[cell] = digit;
    position.marks[cell] = marks;
  }
  if (move.corners) {
    const changes = move.corners.filter(([cell, notes]) => position.corners[cell] !== notes);
    back.corners = changes.map(([cell]) => [cell, position.corners[cell]]);
    for (const [cell, notes] of changes) position.corners[cell] = notes;
  }
  position.filled = move.filled;
  return back;
}

/**
 * @param {Game} game
 * @param {Move} move
 * @returns {boolean} Whether anything changed.
 */
export function play(game, move) {
  if (isFinished(game)) return false;
  const back = apply(game, move);
  if (back.cells.length === 0 && !back.corners?.length && back.filled === move.filled) return false;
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
export const undo = (game) => canUndo(game) && travel(game, game.past, game.future);

/** @param {Game} game */
export const redo = (game) => canRedo(game) && travel(game, game.future, game.past);

/**
 * The position as it was before the first move.
 * @param {Game} game
 * @returns {Position}
 */
export function startOf(game) {
  const start = createGame(game, game.origin, game.title);
  for (const move of game.past.toReversed()) apply(start, move);
  return start;
}

/** @param {Position} position */
export const isBare = ({ entries, marks, corners }) =>
  ![...entries, ...marks, ...corners].some(Boolean);

/** @param {Game} game */
export const isUntouched = (game) => isBare(game) && game.past.length + game.future.length === 0;

/**
 * The game that opening a position goes on with: one that stands there or began there, or, for a
 * bare puzzle, any game of it.
 * @param {Game[]} games In order of preference.
 * @param {Position} position
 */
export function findGame(games, position) {
  /** @type {(other: Position, fields: (keyof Position)[]) => boolean} */
  const agrees = (other, fields) =>
    fields.every((name) => `${other[name]}` === `${position[name]}`);
  const isSame = (/** @type {Position} */ other) =>
    agrees(other, ["givens", "entries", "marks", "corners", "filled"]);
  const alike = games.filter((game) => keyOf(game) === keyOf(position) && agrees(game, ["draft"]));
  if (position.draft) {
    // Most drafts began empty, and asking for an empty grid must give one.
    const hasClues = position.givens.some(Boolean);
    return alike.find(isSame) ?? alike.find((game) => hasClues && isSame(startOf(game)));
  }
  const ofPuzzle = alike.filter((game) => agrees(game, ["givens"]));
  if (isBare(position) && !position.filled) return ofPuzzle[0];
  return ofPuzzle.find(isSame) ?? ofPuzzle.find((game) => isSame(startOf(game)));
}
