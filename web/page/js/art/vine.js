// The vine around the board: a stem along each side, and a flower at each corner.

import { picture, svg } from "../dom.js";
import { range } from "../game/grid.js";
import { DRAW_IN_MS, bearing, curve, jitterFrom, polar, stroke, warp, xy } from "./pen.js";

/** @import { Jitter, Point } from "./pen.js" */

// In thousandths of the board's width.
const OFFSET = -66;
const SPROUTS = 23;

const LEAF = "M0 0L6 0C9 -11 24 -13 38 -1C27 11 11 11 6 0";
const VEIN = "M6 0C13 -2 20 -2 28 -1";
const TENDRIL = "M0 0C8 -1 16 -3 22 1C29 6 25 15 18 14C12 13 13 6 18 7";
const TWIG = "M0 0C7 0 12 -2 17 -6M8 -1C13 1 17 4 20 6M12 -2L25 -2";
const PETAL = "M4 -2C9 -13 25 -11 25 0C25 11 9 13 4 2";

/**
 * @param {number} index
 * @param {Jitter} jitter
 */
function sprout(index, jitter) {
  if (index % 7 === 3) return [svg("path", { d: TENDRIL, class: "tendril" })];
  if (index % 11 === 7) {
    const berries = [
      [19, -8],
      [22, 8],
      [29, -2],
    ].map(([cx, cy]) => svg("circle", { cx, cy, r: 4.4, class: "berry" }));
    return [svg("path", { d: TWIG, class: "tendril" }), ...berries];
  }
  const shade = jitter() > 0 ? "leaf" : "leaf young";
  return [
    svg("path", { d: warp(LEAF, 1.2, jitter), class: shade }),
    svg("path", { d: VEIN, class: "vein" }),
  ];
}

/** @param {Jitter} jitter */
function flower(jitter) {
  const petals = range(5).map((index) =>
    svg("path", {
      d: warp(PETAL, 1, jitter),
      class: "petal",
      transform: `rotate(${index * 72 + jitter() * 6})`,
    }),
  );
  return svg("g", { class: "flower" }, ...petals, svg("circle", { r: 6, class: "pollen" }));
}

/**
 * The top side, which is turned to make the others.
 * @param {number} quarter
 */
function side(quarter) {
  const jitter = jitterFrom(7, quarter);
  const span = 1000 - 2 * OFFSET;
  /** @type {(share: number) => Point} */
  const stemAt = (share) => [
    OFFSET + share * span,
    OFFSET + 7 * Math.sin(share * Math.PI * 9) + 3 * Math.sin(share * Math.PI * (3 + quarter)),
  ];
  const sprouts = range(SPROUTS).map((index) => {
    const share = (index + 0.9 + jitter() * 0.22) / (SPROUTS + 1.6);
    const flip = index % 2 ? 1 : -1;
    const angle = bearing(stemAt(share), stemAt(share + 0.01)) + flip * (0.68 + jitter() * 0.16);
    // Growth is thickest by the corners, and thins out where the eye passes to the board.
    const size = 0.62 + 0.42 * Math.abs(2 * share - 1) + jitter() * 0.1;
    const transform = `translate(${xy(stemAt(share))}) rotate(${(angle * 180) / Math.PI}) scale(${size} ${size * flip})`;
    const growth = svg("g", { class: "sprout", transform }, ...sprout(index + quarter * 2, jitter));
    growth.style.animationDelay = `${Math.round(share * DRAW_IN_MS)}ms`;
    return growth;
  });
  const stem = stroke(curve(range(73).map((index) => stemAt(index / 72))), "stem");
  const attributes = {
    transform: `rotate(${quarter * 90} 500 500)`,
    class: quarter % 2 ? "upright" : "level",
  };
  return svg("g", attributes, stem, ...sprouts);
}

export function vine() {
  const jitter = jitterFrom(3);
  const flowers = range(4).map((quarter) => {
    const corner = polar([500, 500], (quarter + 0.5) * (Math.PI / 2), (500 - OFFSET) * Math.SQRT2);
    return svg("g", { transform: `translate(${xy(corner)})`, class: "upright" }, flower(jitter));
  });
  return picture("0 0 1000 1000", "layer vine", ...range(4).map(side), ...flowers);
}
