// What the browser keeps between visits. It lasts for good: docs/page.md fixes version 1.

import { isGame } from "./game/validate.js";
import { warn } from "./notice.js";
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

/**
 * Reads a stored value. One that cannot be read is set aside, as a newer version may want it.
 * @template T
 * @param {string} key
 * @param {string} what
 * @param {(value: any) => value is T} isValid
 * @returns {T | undefined}
 */
function get(key, what, isValid) {
  let text = null;
  let value;
  try {
    text = localStorage.getItem(key);
    value = JSON.parse(text ?? "null");
  } catch {
    // Blocked storage leaves no text, and bad JSON no value.
  }
  if (text === null) return undefined;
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

/**
 * Restores the stored games, and from then on stores every change.
 * @returns {boolean} Whether there were any.
 */
export function keepGames() {
  let restoring = false;
  const restore = () => {
    const stored = get(GAMES, "games", isGames);
    restoring = true;
    if (stored) setGames(stored.game, stored.shelf);
    restoring = false;
    return stored !== undefined;
  };
  const save = () => {
    if (restoring || state.game.origin === "blank") return;
    put(GAMES, JSON.stringify({ version: 1, game: state.game, shelf: state.shelf }));
  };
  on(["game", "move"], save);
  addEventListener("pagehide", save);
  document.addEventListener("visibilitychange", () => document.hidden && save());
  // Tabs follow one another, so that a stale one never overwrites the work done in another.
  addEventListener("storage", (event) => event.key === GAMES && restore());
  return restore();
}
