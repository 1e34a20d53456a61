// Our digits: pen strokes in a square of 100, from y = 19 to y = 81.

import { svg } from "../dom.js";
import { xy } from "./pen.js";

/** @import { Point } from "./pen.js" */

/** The strokes of 0 to 9, and then of A to G. */
export const GLYPHS = [
  "M52 19C39 19 33 34 33 51C33 68 39 81 50 81C62 81 67 66 67 49C67 32 62 20 50 19",
  "M37 34C44 30 49 25 54 19C53 40 53 60 53 81",
  "M34 35C35 24 43 19 51 19C61 19 67 26 66 36C65 50 45 62 33 80C44 78 57 80 69 79",
  "M35 27C40 21 46 19 52 19C61 19 66 25 65 33C64 42 56 47 46 48C59 47 68 54 68 64C68 75 59 81 49 81C42 81 36 78 32 73",
  "M72 62C57 63 43 62 29 63C38 48 48 33 59 19C58 40 58 60 58 81",
  "M66 20C57 21 48 20 39 20C38 29 37 38 36 48C41 44 46 43 52 43C62 44 68 51 68 61C68 74 59 81 49 81C42 81 36 78 32 73",
  "M61 19C45 21 33 38 33 59C33 73 40 81 51 81C61 81 68 73 68 63C68 53 61 47 52 47C44 47 37 52 34 60",
  "M31 21C43 22 56 21 69 20C59 38 50 58 45 81",
  "M51 48C41 44 36 39 36 32C36 24 42 19 51 19C59 19 65 24 65 31C65 39 59 44 50 48C40 52 32 57 32 66C32 75 40 81 50 81C60 81 68 75 68 66C68 57 61 52 51 48",
  "M66 37C63 48 56 53 48 53C39 53 32 47 32 37C32 27 39 19 50 19C61 19 67 27 67 40C67 60 58 77 41 81",
  "M28 81C35 60 42 39 50 19C58 39 65 60 72 81M35 62C45 61 55 61 65 60",
  "M34 81C34 60 34 40 34 20C54 17 65 22 65 33C65 42 56 47 42 48C60 46 70 53 70 64C70 78 53 82 34 81",
  "M69 28C65 22 60 19 54 19C39 19 30 34 30 51C30 69 39 81 53 81C60 81 66 78 70 72",
  "M33 20C33 40 33 60 33 81C57 82 71 70 71 50C71 29 57 18 33 20",
  "M68 20C57 20 46 20 35 21C35 40 34 60 35 80C46 80 57 80 69 79M35 49C44 49 53 49 62 48",
  "M69 20C58 20 47 20 37 21C37 40 36 60 36 81M37 50C45 50 54 50 62 49",
  "M68 27C64 22 59 19 53 19C38 19 29 34 29 51C29 69 38 81 51 81C63 81 71 72 71 54C65 54 58 54 52 55",
];

/** The other letters that clues have. @type {Record<string, string>} */
const LETTERS = {
  R: "M35 81C35 60 35 40 35 20C56 17 67 23 67 35C67 46 56 51 41 51C52 58 60 70 68 81",
  V: "M29 19C36 40 43 61 50 81C57 61 64 40 71 19",
  X: "M31 19C44 40 57 60 69 81M69 19C56 40 43 60 31 81",
};

/** @type {(centre: Point, scale: number) => string} */
const placing = ([x, y], scale) =>
  `translate(${xy([x - 50 * scale, y - 50 * scale])}) scale(${scale})`;

/**
 * A small digit, centred on a point.
 * @param {number} digit
 * @param {Point} centre
 * @param {number} scale
 */
export const smallGlyph = (digit, centre, scale) =>
  svg("path", { d: GLYPHS[digit], transform: placing(centre, scale) });

/**
 * Digits and capitals, centred on a point. A letter that we have no strokes for is set in type.
 * @param {string} text
 * @param {Point} centre
 * @param {number} scale
 */
export function lettering(text, [x, y], scale) {
  return [...text].map((symbol, index) => {
    const transform = placing([x + (index - (text.length - 1) / 2) * 48 * scale, y], scale);
    const d = GLYPHS[parseInt(symbol, 36)] ?? LETTERS[symbol];
    return d ? svg("path", { d, transform }) : svg("text", { x: 50, y: 81, transform }, symbol);
  });
}
