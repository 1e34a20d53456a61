// Putting another puzzle on the board.

import * as api from "./api.js";
import { createGame, inProgress } from "./game/game.js";
import { describeShape } from "./game/grid.js";
import { notify } from "./notice.js";
import { fromApi } from "./game/position.js";
import { capital } from "./dom.js";
import { state, switchGame } from "./store.js";
import { opening } from "./task.js";

/** @import { Game } from "./types.js" */

/** @param {Game} game */
export const describeGame = (game) => `${game.title} · ${describeShape(game)}`;

/**
 * Switches to a game, and offers the way back if that sets another aside.
 * @param {Game} game
 * @param {string} news
 */
export function openGame(game, news = "") {
  const { shelved, dropped } = switchGame(game);
  if (shelved) {
    const loss = dropped ? ` To make room, “${describeGame(dropped)}” was dropped.` : "";
    const offer = { label: "Back to my game", action: () => openGame(shelved) };
    notify(`${news} Your unfinished game is set aside.${loss}`.trim(), { offer });
  } else if (news) {
    notify(news);
  }
}

/**
 * @param {Record<string, string>} query As `game/new` takes it.
 * @param {string} waiting
 */
export function newPuzzle(query, waiting = "Making a puzzle…") {
  opening.run(waiting, async (signal) => {
    const { game, difficulty } = await api.newGame(query, signal);
    const grade = query.level ? `level ${query.level}` : difficulty;
    const title = query.daily ? `Daily ${query.daily} · ${grade}` : capital(grade);
    // Asking for the daily puzzle again goes on with it.
    const begun = [state.game, ...state.shelf].find(
      (each) => inProgress(each) && each.title === title && `${each.givens}` === `${game.givens}`,
    );
    if (begun === state.game) notify("That is the puzzle on the board.");
    else openGame(begun ?? createGame(fromApi(game), "new", title));
  });
}
