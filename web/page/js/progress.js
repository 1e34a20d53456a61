// How a game stands, in words.

import { plural } from "./dom.js";
import { isFinished, isRevealed, startOf } from "./game/game.js";

/** @import { Game } from "./types.js" */

/** @type {Record<string, string>} */
const HELP = {
  hint: "hints",
  check: "Check",
  explanation: "the explanation",
  watch: "the solver’s search",
  solve: "the solution",
};

/** @param {number} milliseconds */
export function formatTime(milliseconds) {
  const seconds = Math.floor(milliseconds / 1000);
  const minutes = Math.floor(seconds / 60);
  const pad = (/** @type {number} */ count) => `${count % 60}`.padStart(2, "0");
  const lead = minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${pad(minutes)}`;
  return `${lead}:${pad(seconds)}`;
}

/** @param {number[]} digits */
const count = (digits) => digits.filter(Boolean).length;

/**
 * The end of a sentence about the finish. It claims no lack of help that is not known.
 * @param {Game} game
 */
function describeHelp(game) {
  const kinds = Object.keys(HELP).filter((kind) => game.help.some((used) => used === kind));
  const names = kinds.map((kind) => HELP[kind]);
  const start = count(startOf(game).entries);
  const from = start ? `, from a start with ${plural(start, "digit")} entered` : "";
  if (names.length > 0)
    return `${from}, with help from ${new Intl.ListFormat("en-GB").format(names)}`;
  return from || (game.help.length > 0 ? "" : ", without help");
}

/** @param {Game} game */
export function describeProgress(game) {
  const time = formatTime(game.elapsed);
  if (game.draft) return `Being typed in: ${plural(count(game.givens), "clue")}`;
  if (isRevealed(game)) return `Solution shown after ${time}`;
  if (!isFinished(game))
    return `${count(game.entries)} of ${game.givens.length - count(game.givens)} cells in ${time}`;
  return game.past.length > 0 ? `Finished in ${time}${describeHelp(game)}` : "Complete when opened";
}
