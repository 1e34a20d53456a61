// The houses, peers and drawings of each set of rules. The solver works them out, and the page
// knows no rule. A game goes on the board only once its layout is here.

import * as api from "../api.js";
import { range, shapeOf, sideOf } from "./grid.js";

/** @import { House, Layout, Shape } from "../types.js" */

/** @type {Map<string, Layout>} */
const known = new Map();
/** @type {WeakMap<object, string>} Rules are long, and never change. */
const written = new WeakMap();

/**
 * The same for any two games with the same rules.
 * @param {Shape} shape
 */
export function keyOf({ box, variant, rules }) {
  if (rules && !written.has(rules)) written.set(rules, `${box} ${JSON.stringify(rules)}`);
  return (rules && written.get(rules)) ?? `${box} ${variant}`;
}

/** @param {Shape} shape */
export const hasLayout = (shape) => known.has(keyOf(shape));

/**
 * @param {Shape} shape
 * @param {AbortSignal} signal
 */
export async function loadLayout(shape, signal) {
  if (hasLayout(shape)) return;
  const puzzle = { ...shapeOf(shape), givens: Array(sideOf(shape) ** 2).fill(0) };
  known.set(keyOf(puzzle), await api.layout(puzzle, signal));
}

/**
 * Until it has come, a grid with no rules stands in.
 * @param {Shape} shape
 * @returns {Layout}
 */
export function layoutOf(shape) {
  const layout = known.get(keyOf(shape));
  if (layout) return layout;
  const none = range(sideOf(shape) ** 2).map(() => []);
  return {
    ...{ houses: [], peers: none, allowed: none, given_marks: [], descriptions: [], key: [] },
    ...{ span: sideOf(shape) * 100, origin: [0, 0], walls: [], under: [], over: [] },
    ...{ mark_grid: [4, 4], mark_area: [5, 5, 95, 95] },
  };
}

/**
 * For each cell, the others that must differ from it.
 * @param {Shape} shape
 */
export const peersOf = (shape) => layoutOf(shape).peers;

/**
 * @param {Shape} shape
 * @param {House} house
 */
export const borderOf = (shape, { type, index }) =>
  layoutOf(shape).houses.find((each) => each.type === type && each.index === index)?.border ?? [];

/**
 * The cells whose digit is also in a peer.
 * @param {Shape} shape
 * @param {number[]} digits
 */
export function clashesIn(shape, digits) {
  const peers = peersOf(shape);
  const clashes = (/** @type {number} */ cell) =>
    digits[cell] > 0 && peers[cell].some((peer) => digits[peer] === digits[cell]);
  return new Set(range(digits.length).filter(clashes));
}
