// The page's state, and word of its changes.

import { createGame, isFinished, isOwn, play, redo, undo } from "./game/game.js";
import { Library } from "./game/library.js";
import { digitsOf, emptyPosition } from "./game/position.js";

/** @import { Game, Help, Move } from "./types.js" */
/** @typedef {"play" | "learn" | "watch" | "import" | "save"} Tab */

/**
 * `game` is another game, `move` another position in the same one, and `view` anything else that
 * changes what the board shows. `games` is any change to the player's games, on the board or not.
 * @typedef {"game" | "move" | "view" | "tab" | "games"} Change
 */

export const state = {
  game: createGame(emptyPosition({ box: [3, 3], variant: "classic" }), "blank", "No puzzle yet"),
  /** @type {Game | undefined} The game that waits while a drill is on the board. */
  aside: undefined,
  /** @type {Tab} */
  tab: "play",
  /** The cursor's cell. */
  selected: -1,
  /** @type {Set<number>} */
  selection: new Set(),
  /** Whether Select is on, so that taps add to the selection. */
  several: false,
  /** @type {"digits" | "marks" | "corners"} What a digit's key writes. */
  mode: "digits",
  /** @type {Set<number>} Cells whose digits break a clue. */
  broken: new Set(),
  /** @type {Set<number>} Cells that the last check faulted. */
  wrong: new Set(),
};

/** The player's games, with the one on the board. */
export const library = new Library(() => localStorage);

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

/** @param {Game} game */
function show(game) {
  Object.assign(state, {
    game,
    selected: -1,
    selection: new Set(),
    wrong: new Set(),
    broken: new Set(),
  });
  emit("game");
}

/** @param {Game} game */
export function keepGame(game) {
  if (!isOwn(game)) return;
  library.keep(game);
  emit("games");
}

/** @param {Game} game */
export function removeGame(game) {
  library.remove(game);
  emit("games");
}

/**
 * Puts a game on the board, and among the player's games if it is new.
 * @param {Game} game
 */
export function switchGame(game) {
  state.aside = undefined;
  if (!library.has(game)) keepGame(game);
  show(game);
}

/** @param {Game} drill A game whose origin is `drill`. */
export function startDrill(drill) {
  state.aside ??= state.game;
  show(drill);
}

/** Goes back to the player's game, if a drill is on the board. */
export function leaveDrill() {
  const { aside } = state;
  state.aside = undefined;
  if (aside) show(aside);
}

/**
 * Records that the game on the board had help. What follows its finish is no help with it.
 * @param {Help} kind
 */
export function noteHelp(kind) {
  const { game } = state;
  if (game.draft || isFinished(game) || game.help.includes(kind)) return;
  game.help.push(kind);
  keepGame(game);
}

/** Tells of another position in the game on the board. */
export function showMove() {
  state.wrong = new Set();
  emit("move");
}

/** @param {boolean} changed */
function moved(changed) {
  if (changed) {
    state.game.played = Date.now();
    keepGame(state.game);
    showMove();
  }
  return changed;
}

/** @param {Move} move */
export const makeMove = (move) => moved(play(state.game, move));
export const undoMove = () => moved(undo(state.game));
export const redoMove = () => moved(redo(state.game));

/**
 * Takes the solver's word that a full grid keeps the rules of the game on the board.
 * @param {number[]} solution
 */
export function confirmSolution(solution) {
  const { game } = state;
  if (!game.rules || isFinished(game)) return;
  const finishes = `${digitsOf(game)}` === `${solution}`;
  // Another tab with this game asks too. If both stored the answer, the game would be kept twice.
  if (finishes) library.refresh();
  const isNews = !isFinished(game);
  game.solution = solution;
  if (finishes && isNews) keepGame(game);
  if (finishes) showMove();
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
