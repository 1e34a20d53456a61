// What the browser keeps between visits. It lasts for good: docs/page.md fixes version 1.

import { warn } from "./notice.js";
import { library, switchGame } from "./store.js";

/** @import { Boil, Settings } from "./types.js" */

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

/** @returns {boolean} Whether there were any games. */
export function keepGames() {
  library.refresh();
  const [latest] = library.games;
  if (latest) switchGame(latest);
  return latest !== undefined;
}
