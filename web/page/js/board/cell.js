// One cell: its drawing, and its name for screen readers.

import { GLYPHS, smallGlyph } from "../art/glyphs.js";
import { jitterFrom, stroke, warp } from "../art/pen.js";
import { picture, svg } from "../dom.js";
import { digitsIn, symbolOf } from "../game/grid.js";
import { markCentre, markScale } from "./layout.js";

/** @import { Place, Shape } from "../types.js" */

/**
 * @typedef {object} Content
 * @property {number} digit
 * @property {number} marks
 * @property {"given" | "entry" | "trial"} kind
 * @property {boolean} clash
 * @property {boolean} wrong
 */

// Each fault has a sign of its own, so that colour is never the only one.
const SQUIGGLE = "M22 90Q27 83 32 90T42 90T52 90T62 90T72 90T80 89";
const CROSS = "M77 9L91 23M91 9L77 23";
const BRACKETS = "M22 24C14 40 14 60 22 78M78 24C86 40 86 60 78 78";

/**
 * @param {Shape} shape
 * @param {number} cell
 * @param {Content} content
 * @param {number | undefined} delay How long to wait before drawing the digit in, if at all.
 */
export function drawCell(shape, cell, { digit, marks, kind, clash, wrong }, delay) {
  const drawing = picture("0 0 100 100", "");
  if (digit) {
    const d = warp(GLYPHS[digit], kind === "given" ? 0.9 : 1.6, jitterFrom(cell, digit));
    const path = delay === undefined ? svg("path", { d }) : stroke(d, "", delay);
    drawing.append(svg("g", { class: `digit ${kind}` }, path));
    if (kind === "trial") drawing.append(svg("path", { d: BRACKETS, class: "brackets" }));
  } else if (marks) {
    const scale = markScale(shape);
    const glyphs = digitsIn(marks).map((mark) => smallGlyph(mark, markCentre(shape, mark), scale));
    drawing.append(svg("g", { class: "marks" }, ...glyphs));
  }
  if (clash) drawing.append(svg("path", { d: SQUIGGLE, class: "fault" }));
  if (wrong) drawing.append(svg("path", { d: CROSS, class: "fault" }));
  return drawing;
}

/**
 * @param {Place} place
 * @param {Content} content
 */
export function nameCell([row, column], { digit, marks, kind, clash, wrong }) {
  const parts = [`Row ${row + 1}, column ${column + 1}`];
  if (digit) parts.push(`${kind} ${symbolOf(digit)}`);
  else parts.push(marks ? `marks ${digitsIn(marks).map(symbolOf).join(" ")}` : "empty");
  if (clash) parts.push("clash");
  if (wrong) parts.push("wrong");
  return parts.join(", ");
}
