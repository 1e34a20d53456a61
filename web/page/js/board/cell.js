// One cell: its drawing, and its name for screen readers.

import { GLYPHS, smallGlyph } from "../art/glyphs.js";
import { jitterFrom, stroke, warp } from "../art/pen.js";
import { picture, svg } from "../dom.js";
import { digitsIn, symbolOf } from "../game/grid.js";
import { centrePlaces, cornerPlaces, markCentre, markScale } from "./places.js";

/** @import { Place, Shape } from "../types.js" */

/**
 * @typedef {object} Content
 * @property {number} digit
 * @property {number} marks
 * @property {number} corners
 * @property {number} offered The pencil marks that the puzzle gives.
 * @property {boolean} centred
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
 * @param {number} mask
 * @param {string} className
 * @param {(shape: Shape, count: number) => import("./places.js").Places} [arrange] By default, each digit has its own place.
 */
function drawNotes(shape, mask, className, arrange) {
  const digits = digitsIn(mask);
  const { centres, scale } = arrange?.(shape, digits.length) ?? {
    centres: digits.map((digit) => markCentre(shape, digit)),
    scale: markScale(shape),
  };
  const glyphs = digits.map((digit, index) => smallGlyph(digit, centres[index], scale));
  return svg("g", { class: className }, ...glyphs);
}

/**
 * @param {Shape} shape
 * @param {number} cell
 * @param {Content} content
 * @param {number | undefined} delay How long to wait before drawing the digit in, if at all.
 */
export function drawCell(shape, cell, content, delay) {
  const { digit, marks, corners, offered, centred, kind, clash, wrong } = content;
  const drawing = picture("0 0 100 100", "");
  if (digit) {
    const d = warp(GLYPHS[digit], kind === "given" ? 0.9 : 1.6, jitterFrom(cell, digit));
    const path = delay === undefined ? svg("path", { d }) : stroke(d, "", delay);
    drawing.append(svg("g", { class: `digit ${kind}` }, path));
    if (kind === "trial") drawing.append(svg("path", { d: BRACKETS, class: "brackets" }));
  } else if (offered) {
    // The player's marks pick out some of those that are given.
    drawing.append(drawNotes(shape, offered & ~marks & ~corners, "marks"));
    drawing.append(drawNotes(shape, marks, "marks picked"));
    drawing.append(drawNotes(shape, corners & ~marks, "marks corners picked"));
  } else {
    /** @type {typeof cornerPlaces} */
    const inCentre = (shape, count) => centrePlaces(shape, count, corners > 0);
    if (marks) drawing.append(drawNotes(shape, marks, "marks", centred ? inCentre : undefined));
    if (corners) drawing.append(drawNotes(shape, corners, "marks corners", cornerPlaces));
  }
  if (clash) drawing.append(svg("path", { d: SQUIGGLE, class: "fault" }));
  if (wrong) drawing.append(svg("path", { d: CROSS, class: "fault" }));
  return drawing;
}

/**
 * @param {Place} place
 * @param {Content} content
 */
export function nameCell([row, column], { digit, marks, corners, kind, clash, wrong }) {
  const parts = [`Row ${row + 1}, column ${column + 1}`];
  if (digit) parts.push(`${kind} ${symbolOf(digit)}`);
  else if (!marks && !corners) parts.push("empty");
  for (const [name, mask] of Object.entries(digit ? {} : { marks, corners }))
    if (mask) parts.push(`${name} ${digitsIn(mask).map(symbolOf).join(" ")}`);
  if (clash) parts.push("clash");
  if (wrong) parts.push("wrong");
  return parts.join(", ");
}
