// The signs that mark a deduction, on the board and in its key. Each differs in shape and colour.

import { bearing, between, distance, jitterFrom, outline, polar, stroke, xy } from "../art/pen.js";
import { svg } from "../dom.js";
import { range } from "../game/grid.js";

/** @import { Point } from "../art/pen.js" */
/** @import { Role } from "../types.js" */

/** @typedef {[corners: number, turn: number, reach: number, rounding: number]} Figure */

/** @type {Record<string, Figure>} */
const FIGURES = {
  key: [8, 0, 1.06, 1],
  on: [4, 0.5, 1.3, 0.4],
  off: [8, 0, 1.06, 1],
  extra: [4, 0, 1.32, 0.25],
  placed: [8, 0, 1.2, 1],
  set0: [4, 0.5, 1.3, 0.15],
  set1: [6, 0, 1.12, 0.1],
  set2: [5, -1.25, 1.18, 0.1],
  set3: [3, 0.75, 1.55, 0.5],
};

/**
 * Sets beyond the fourth use the same signs again.
 * @param {Pick<Role, "role" | "set">} candidate
 */
export const signOf = ({ role, set = 0 }) => (role === "set" ? `set${set % 4}` : role);

/**
 * A shape behind a candidate.
 * @param {string} sign
 * @param {Point} centre
 * @param {number} radius
 */
export function badge(sign, centre, radius) {
  const [count, turn, reach, rounding] = FIGURES[sign];
  const corners = range(count).map((index) =>
    polar(centre, ((index + turn) * 2 * Math.PI) / count, radius * reach),
  );
  const d = outline(corners, radius * rounding * 0.6, jitterFrom(...centre));
  return svg("path", { d, class: `badge ${sign}` });
}

/**
 * @param {Point} centre
 * @param {number} radius
 */
export function strike(centre, radius) {
  const [cx, cy] = centre;
  const d = `M${xy(polar(centre, 2.5, radius * 1.15))}L${xy(polar(centre, -0.68, radius * 1.15))}`;
  return svg("g", { class: "struck" }, svg("circle", { cx, cy, r: radius * 0.95 }), stroke(d));
}

/**
 * A bowed arrow, which keeps clear of the marks between its ends.
 * @param {Point} from
 * @param {Point} to
 * @param {"strong" | "weak"} strength
 * @param {number} gap How far short of each end it stops.
 * @param {Point} inside The side to bow towards, so that it stays on the board.
 */
export function arrow(from, to, strength, gap, inside) {
  const length = distance(from, to);
  const bow = length < gap * 5 ? gap * 2.4 : Math.min(length * 0.17, 62);
  const [left, right] = [-bow, bow].map((reach) =>
    polar(between(from, to, 0.5), bearing(from, to) + Math.PI / 2, reach),
  );
  const bend = distance(left, inside) < distance(right, inside) ? left : right;
  const [tail, tip] = [from, to].map((end) => polar(end, bearing(end, bend), gap));
  const barb = (/** @type {number} */ turn) =>
    xy(polar(tip, bearing(tip, bend) + turn, Math.min(11, length / 4)));
  return svg(
    "g",
    { class: `link ${strength}` },
    svg("path", { d: `M${xy(tail)}Q${xy(bend)} ${xy(tip)}`, class: "shaft" }),
    svg("path", { d: `M${barb(0.45)}L${xy(tip)}L${barb(-0.45)}` }),
  );
}
