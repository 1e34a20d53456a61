// A puzzle's cages, lines and dots, as the solver shapes them, in our hand.

import { lettering } from "../art/glyphs.js";
import { jitterFrom, warp } from "../art/pen.js";
import { svg } from "../dom.js";

/** @import { Figure } from "../types.js" */

const GLYPH_HEIGHT = 62;

/** @param {Figure[]} figures */
export function drawFigures(figures) {
  // One hand bends them all alike, so that a line and its edges stay together.
  const bend = (/** @type {string} */ path) => warp(path, 0.7, jitterFrom(11));
  return figures.map(({ tone, hue, path, width, dashes, round, text, centre, height }) => {
    const paint = `figure tone-${tone} hue-${hue}`;
    if (path === undefined) {
      const glyphs = lettering(text ?? "", centre ?? [0, 0], (height ?? 0) / GLYPH_HEIGHT);
      return svg("g", { class: `${paint} lettering` }, ...glyphs);
    }
    if (width === undefined) return svg("path", { d: bend(path), class: `${paint} area` });
    return svg("path", {
      d: bend(path),
      class: paint,
      "stroke-width": width,
      "stroke-linecap": round ? "round" : "butt",
      "stroke-dasharray": dashes?.join(" ") ?? "none",
    });
  });
}
