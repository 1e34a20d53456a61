// What the browser keeps between visits. It lasts for good: docs/page.md fixes version 1.

import { isGame } from "./game/validate.js";
import { notify, warn } from "./notice.js";
import { on, setGames, state } from "./store.js";

/** @import { Boil, Game, Settings } from "./types.js" */

const GAMES = "csp.sudoku.games";
const SETTINGS = "csp.sudoku.settings";

/** @type {Boil} */
export const DEFAULT_BOIL = { wobble: 1, rate: 6.7, grain: 1 };

let warned = false;

/**
 * @param {string} key
 * @param {string} text
 */
function put(key, text) {
  try {
    localStorage.setItem(key, text);
  } catch {
    if (!warned) warn("This browser is not keeping your game. Save it before you leave.");
    warned = true;
  }
}

/** @param {string} key */
function textOf(key) {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

/**
 * Reads a stored value. One that cannot be read is set aside, as a newer version may want it.
 * @template T
 * @param {string} key
 * @param {string} what
 * @param {(value: any) => value is T} isValid
 * @returns {T | undefined}
 */
function get(key, what, isValid) {
  const text = textOf(key);
  if (text === null) return undefined;
  let value;
  try {
    value = JSON.parse(text);
  } catch {
    // Bad JSON is set aside like any other damage.
  }
  if (value?.version === 1 && isValid(value)) return value;
  put(`${key}.unread`, text);
  localStorage.removeItem(key);
  const why = value?.version > 1 ? "come from a newer version of csp" : "are damaged";
  warn(`The ${what} kept in this browser ${why}, so they were set aside.`);
  return undefined;
}

/** @type {(value: any) => value is {game: Game, shelf: Game[]}} */
const isGames = (value) =>
  isGame(value.game) && Array.isArray(value.shelf) && value.shelf.every(isGame);

/** @type {(value: any) => value is Settings} */
const isSettings = (value) =>
  ["auto", "light", "dark"].includes(value.theme) &&
  Object.keys(DEFAULT_BOIL).every((name) => Number.isFinite(value.boil?.[name]));

/** @returns {Settings} */
export function loadSettings() {
  const stored = get(SETTINGS, "settings", isSettings);
  return { theme: stored?.theme ?? "auto", boil: stored?.boil ?? { ...DEFAULT_BOIL } };
}

/** @param {Settings} settings */
export const saveSettings = (settings) =>
  put(SETTINGS, JSON.stringify({ version: 1, ...settings }));

/** @param {{game: Game, shelf: Game[]}} games */
const withoutClocks = ({ game, shelf }) =>
  JSON.stringify([game, shelf], (name, value) => (name === "elapsed" ? 0 : value));

/**
 * Takes up the stored games. If only the clock has moved, a hint or a lesson on show stays.
 * @param {{game: Game, shelf: Game[]}} stored
 */
function adopt(stored) {
  const { game } = state;
  if (withoutClocks(stored) === withoutClocks(state)) {
    game.elapsed = Math.max(game.elapsed, stored.game.elapsed);
    return;
  }
  setGames(stored.game, stored.shelf);
  if (game.origin !== "blank" && `${game.givens}` !== `${stored.game.givens}`)
    notify("This puzzle was opened in another tab. Unfinished games are listed under Play.");
}

/**
 * Restores the stored games, and from then on stores every change and follows other tabs.
 * @returns {boolean} Whether there were any.
 */
export function keepGames() {
  /** @type {string | null} What was stored when this tab last read or wrote. */
  let seen = null;
  let restoring = false;
  const isBehind = () => textOf(GAMES) !== seen;
  const catchUp = () => {
    if (!isBehind()) return;
    const stored = get(GAMES, "games", isGames);
    seen = textOf(GAMES);
    restoring = true;
    if (stored) adopt(stored);
    restoring = false;
  };
  const save = () => {
    if (restoring || state.game.origin === "blank") return;
    put(GAMES, JSON.stringify({ version: 1, game: state.game, shelf: state.shelf }));
    seen = textOf(GAMES);
  };
  const saveClock = () => isBehind() || save();
  on(["game", "move"], save);
  addEventListener("storage", catchUp);
  // A page that is frozen, or kept for the Back button, may miss that event. It must not
  // overwrite the work done meanwhile.
  addEventListener("pageshow", catchUp);
  addEventListener("pagehide", saveClock);
  document.addEventListener("visibilitychange", () => (document.hidden ? saveClock() : catchUp()));
  catchUp();
  return state.game.origin !== "blank";
}
