// The page's state, and word of its changes.

import { createGame, inProgress, play, redo, undo } from "./game/game.js";
import { emptyPosition } from "./game/position.js";

/** @import { Game, Move } from "./types.js" */
/** @typedef {"play" | "learn" | "watch" | "bring" | "save"} Tab */

/**
 * `game` is another game, `move` another position in the same one, and `view` anything else that
 * changes what the board shows.
 * @typedef {"game" | "move" | "view" | "tab"} Change
 */

const SHELF_SIZE = 12;

export const state = {
  game: createGame(emptyPosition({ box: [3, 3], variant: "classic" }), "blank", "No puzzle yet"),
  /** @type {Game[]} Unfinished games, latest first. */
  shelf: [],
  /** @type {Tab} */
  tab: "play",
  selected: -1,
  pencil: false,
  /** @type {Set<number>} Cells that the last check faulted. */
  wrong: new Set(),
};

const changes = new EventTarget();

/**
 * @param {Change | Change[]} which
 * @param {() => void} listener
 */
export function on(which, listener) {
  for (const change of [which].flat()) changes.addEventListener(change, () => listener());
}

/** @param {Change} change */
export function emit(change) {
  changes.dispatchEvent(new Event(change));
}

/**
 * Shows these games in place of the present ones.
 * @param {Game} game
 * @param {Game[]} shelf
 */
export function setGames(game, shelf) {
  Object.assign(state, { game, shelf, selected: -1, wrong: new Set() });
  emit("game");
}

/**
 * Switches to a game, and shelves the present one if it is in progress.
 * @param {Game} game
 * @returns {{shelved?: Game, dropped?: Game}} A full shelf drops its least played game.
 */
export function switchGame(game) {
  const shelved = inProgress(state.game) ? state.game : undefined;
  const others = state.shelf.filter((each) => each !== game);
  const full = shelved && others.length >= SHELF_SIZE;
  const dropped = full
    ? others.reduce((a, b) => (a.past.length < b.past.length ? a : b))
    : undefined;
  setGames(game, [...(shelved ? [shelved] : []), ...others.filter((each) => each !== dropped)]);
  return { shelved, dropped };
}

/** @param {boolean} changed */
function moved(changed) {
  if (changed) {
    state.wrong = new Set();
    emit("move");
  }
  return changed;
}

/** @param {Move} move */
export const makeMove = (move) => moved(play(state.game, move));
export const undoMove = () => moved(undo(state.game));
export const redoMove = () => moved(redo(state.game));

/** @param {number} cell */
export function select(cell) {
  state.selected = cell;
  emit("view");
}

/** @param {number[]} cells */
export function fault(cells) {
  state.wrong = new Set(cells);
  emit("view");
}

/** @param {Tab} tab */
export function showTab(tab) {
  if (state.tab === tab) return;
  state.tab = tab;
  emit("tab");
}
