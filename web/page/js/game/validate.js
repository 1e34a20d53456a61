// Checks on what comes from a link or from storage, either of which may be damaged.

import { MAX_SIDE, sideOf } from "./grid.js";

/** @import { Game, Move, Position } from "../types.js" */

const ORIGINS = ["new", "shared", "imported", "typed"];
const LAST_DATE = 8.64e15;

/** @type {(value: any, least: number, most: number) => boolean} */
const isWhole = (value, least, most) => Number.isInteger(value) && value >= least && value <= most;

/** @type {(value: any, test: (item: any) => boolean) => boolean} */
const isListOf = (value, test) => Array.isArray(value) && value.every(test);

/**
 * Only the solver can tell whether `rules` make sense.
 * @param {any} value
 */
function isShape(value) {
  const { box, variant, rules } = value ?? {};
  const hasBoxes = isListOf(box, (length) => isWhole(length, 2, 8)) && box.length === 2;
  if (rules === undefined) return hasBoxes && ["classic", "diagonal"].includes(variant);
  return variant === "custom" && isWhole(rules?.side, 2, MAX_SIDE) && (hasBoxes || !box);
}

/**
 * @param {any} value
 * @returns {value is Position}
 */
export function isPosition(value) {
  if (!isShape(value)) return false;
  const side = sideOf(value);
  /** @type {(list: any, most: number) => boolean} */
  const isGrid = (list, most) =>
    isListOf(list, (item) => isWhole(item, 0, most)) && list.length === side * side;
  return (
    side <= MAX_SIDE &&
    ["title", "author", "ruleset"].every(
      (name) => typeof (value.setter?.[name] ?? "") === "string",
    ) &&
    typeof value.filled === "boolean" &&
    typeof value.draft === "boolean" &&
    isGrid(value.givens, side) &&
    isGrid(value.entries, side) &&
    isGrid(value.marks, 2 ** side - 1) &&
    isGrid(value.corners, 2 ** side - 1) &&
    /** @type {number[]} */ (value.givens).every((given, cell) => !given || !value.entries[cell])
  );
}

/**
 * @param {any} value
 * @param {Position} position
 * @returns {value is Move}
 */
function isMove(value, position) {
  const side = sideOf(position);
  const isChange = (/** @type {any} */ change) =>
    Array.isArray(change) &&
    isWhole(change[0], 0, side * side - 1) &&
    isWhole(change[1], 0, position.givens[change[0]] && !position.draft ? 0 : side) &&
    isWhole(change[2], 0, 2 ** side - 1);
  const isCorner = (/** @type {any} */ change) =>
    Array.isArray(change) && isChange([change[0], 0, change[1]]);
  return (
    typeof value?.filled === "boolean" &&
    isListOf(value.cells, isChange) &&
    isListOf(value.corners ?? [], isCorner)
  );
}

/**
 * @param {any} value
 * @returns {value is Game}
 */
export function isGame(value) {
  const { title, origin, elapsed, played, help, past, future } = value ?? {};
  return (
    isPosition(value) &&
    typeof title === "string" &&
    ORIGINS.includes(origin) &&
    isWhole(elapsed, 0, Number.MAX_SAFE_INTEGER) &&
    isWhole(played, 0, LAST_DATE) &&
    isListOf(help, (kind) => typeof kind === "string") &&
    [past, future].every((moves) => isListOf(moves, (move) => isMove(move, value)))
  );
}
