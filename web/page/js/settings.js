// The settings, as the browser stores them. Every version is read for good: docs/page.md fixes them.

import { VERSION, parse } from "./game/stored.js";

/** @import { Lines, Settings } from "./types.js" */

const KEY = "csp.sudoku.settings";

/** @type {Lines} */
export const DEFAULT_LINES = { wobble: 1, rate: 6.7, grain: 1 };

/** @type {Partial<Settings>} Changes that the store has refused, which hold for this visit. */
let unsaved = {};

function read() {
  try {
    // Version 1 has the sliders' values one level down.
    const { boil, ...rest } = parse(localStorage.getItem(KEY));
    return { ...boil, ...rest };
  } catch {
    return {};
  }
}

/**
 * A damaged setting has its default, and the others hold.
 * @returns {Settings}
 */
export function loadSettings() {
  const stored = { ...read(), ...unsaved };
  const number = (/** @type {keyof Lines} */ name) =>
    Number.isFinite(stored[name]) ? stored[name] : DEFAULT_LINES[name];
  const theme = ["light", "dark"].includes(stored.theme) ? stored.theme : "auto";
  return { theme, wobble: number("wobble"), rate: number("rate"), grain: number("grain") };
}

/**
 * Stores these alone, as another tab may have changed the rest.
 * @param {Partial<Settings>} changes
 */
export function saveSettings(changes) {
  Object.assign(unsaved, changes);
  try {
    localStorage.setItem(KEY, JSON.stringify({ ...read(), ...unsaved, version: VERSION }));
    unsaved = {};
  } catch {
    // The next change tries again.
  }
}

/** @param {() => void} listener Hears of changes that other tabs make. */
export const followSettings = (listener) =>
  addEventListener("storage", ({ key }) => key === KEY && listener());
