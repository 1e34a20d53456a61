// Putting another puzzle on the board.

import * as api from "./api.js";
import { byId, capital } from "./dom.js";
import { createGame, findGame, isFinished, isUntouched } from "./game/game.js";
import { describeShape } from "./game/grid.js";
import { hasLayout, loadLayout } from "./game/layouts.js";
import { cluesOf, fromApi } from "./game/position.js";
import { notify } from "./notice.js";
import { library, removeGame, showTab, state, switchGame } from "./store.js";
import { opening } from "./task.js";

/** @import { Game, Shape } from "./types.js" */

/** @param {Game} game */
export function describeGame(game) {
  // The title of a new puzzle names its variant.
  const isNamed = game.rules && game.origin === "new";
  return `${game.title} · ${describeShape(isNamed ? { ...game, variant: "classic" } : game)}`;
}

let awaited = 0;

/**
 * Marks the board as about to change, until the work is done.
 * @param {string} waiting
 * @param {(signal: AbortSignal) => Promise<void>} work
 */
export async function whileOpening(waiting, work) {
  byId("board").ariaBusy = `${++awaited > 0}`;
  await opening.run(waiting, work);
  byId("board").ariaBusy = `${--awaited > 0}`;
}

/**
 * Acts once the layout of these rules is here, which may be at once.
 * @param {Shape} shape
 * @param {() => void} action
 */
export async function withLayout(shape, action) {
  if (hasLayout(shape)) return action();
  await whileOpening("", async (signal) => {
    await loadLayout(shape, signal);
    action();
  });
}

/**
 * Switches to a game, and offers the way back if that leaves another in progress.
 * @param {Game} game
 * @param {string} news
 */
export function resumeGame(game, news = "") {
  const left = state.aside ?? state.game;
  if (game !== state.game) switchGame(game);
  if (left !== game && library.has(left) && !isFinished(left) && !isUntouched(left)) {
    const offer = { label: "Back to my game", action: () => resumeGame(left) };
    notify(`${news} Your last game is kept under My games.`.trim(), { offer });
  } else if (news) {
    notify(news);
  }
}

/**
 * Opens a new game, unless the player has it already: then that one goes on from where it is.
 * @param {Game} game
 * @param {string} news
 */
export function openGame(game, news = "") {
  const games = library.has(state.game) ? [state.game, ...library.games] : library.games;
  const known = findGame(games, game);
  if (known && !isUntouched(known)) {
    const how = isFinished(known) ? "finished" : "begun";
    resumeGame(known, `${news} You have ${how} this one, so here it is as you left it.`.trim());
  } else {
    resumeGame(known ?? game, news);
  }
}

/**
 * Turns the draft on the board into a game.
 * @param {string} news
 */
export function playDraft(news = "") {
  const draft = state.game;
  removeGame(draft);
  openGame(createGame({ ...cluesOf(draft), draft: false }, draft.origin, draft.title), news);
}

/** Opens the clues on the board as a draft. A game that was played on them is kept beside it. */
export function correctClues() {
  const { game } = state;
  if (isUntouched(game)) removeGame(game);
  openGame(createGame({ ...cluesOf(game), draft: true }, game.origin, game.title));
  showTab("play");
}

/** Starts the puzzle on the board afresh, as another game. */
export function playAgain() {
  const { game } = state;
  resumeGame(createGame(cluesOf(game), game.origin, game.title));
}

/**
 * @param {Record<string, string>} query As `game/new` takes it.
 * @param {string} waiting
 */
export function newPuzzle(query, waiting = "Making a puzzle…", make = api.newGame) {
  return whileOpening(waiting, async (signal) => {
    const { game, difficulty } = await make(query, signal);
    await loadLayout(game, signal);
    const named = game.rules ? `${difficulty} ${query.variant}` : difficulty;
    const grade = query.level ? `level ${query.level}` : named;
    const title = query.daily ? `Daily ${query.daily} · ${grade}` : capital(grade);
    openGame(createGame(fromApi(game), "new", title));
  });
}

/** For an empty board, unless the player has already asked for something. */
export async function firstPuzzle() {
  if (awaited === 0) await newPuzzle({ size: "3", difficulty: "easy" }, "", api.firstGame);
}
