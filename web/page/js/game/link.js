// The fragment of a share link. Links last for good: docs/page.md fixes them. Version 1 is read and
// written here, and any later one by the solver.

import { Problem } from "../api.js";
import { digitOf, sideOf, symbolOf } from "./grid.js";
import { isPosition } from "./validate.js";

/** @import { Position } from "../types.js" */

/** @param {number} side */
const hexWidth = (side) => Math.ceil(side / 4);

/**
 * Whether version 1 holds it.
 * @param {Position} position
 */
export const fitsVersion1 = ({ rules, corners }) => !rules && !corners.some(Boolean);

/** @param {string} fragment With its `#`. */
export const isSolversLink = (fragment) =>
  Number(new URLSearchParams(fragment.slice(1)).get("v")) > 1;

/** @param {Position} position */
export function toFragment(position) {
  const { box, variant, givens, entries, marks, filled, draft } = position;
  const fields = new URLSearchParams({ v: "1", box: `${box?.join("x")}`, variant });
  if (draft) fields.set("draft", "1");
  if (entries.some(Boolean)) fields.set("entries", entries.map(symbolOf).join(""));
  if (filled || marks.some(Boolean)) {
    const width = hexWidth(sideOf(position));
    if (filled) fields.set("filled", "1");
    fields.set("marks", marks.map((mask) => mask.toString(16).padStart(width, "0")).join(""));
  }
  // The givens come last, so that a link cut short anywhere is refused.
  fields.set("givens", givens.map(symbolOf).join(""));
  return `#${fields}`;
}

/**
 * Whether a fragment is meant as a share link, as `#top` is not.
 * @param {string} fragment With its `#`.
 */
export const isLink = (fragment) => /[#&](v=\d+(&|$)|givens=)/.test(fragment);

/**
 * The fragment of the share link in a message, unless the message may hold other puzzles too.
 * @param {string} text
 */
export function loneLinkIn(text) {
  const links = /#v=\d+&[\w=&;-]*/g;
  const fragments = new Set(text.match(links));
  const hasCells = /(?:[\d.][\s,|]*){16}/.test(text.replace(links, "#"));
  // A link that was copied out of HTML has `&amp;` between its fields.
  const [fragment] = [...fragments].map((each) => each.replace(/&amp;|;/g, "&"));
  return fragments.size === 1 && !hasCells ? fragment : undefined;
}

/**
 * @param {string} fragment With its `#`.
 * @returns {Position}
 */
export function fromFragment(fragment) {
  const fields = new URLSearchParams(fragment.slice(1));
  const box = fields.get("box")?.split("x").map(Number) ?? [];
  const givens = [...(fields.get("givens") ?? "")].map(digitOf);
  const zeros = "0".repeat(givens.length);
  const width = hexWidth(Math.sqrt(givens.length)) || 1;
  const marks = fields.get("marks") ?? zeros.repeat(width);
  const position = {
    box,
    variant: fields.get("variant"),
    givens,
    entries: [...(fields.get("entries") ?? zeros)].map(digitOf),
    marks: givens.map((_, cell) => Number(`0x${marks.slice(cell * width, (cell + 1) * width)}`)),
    corners: givens.map(() => 0),
    filled: fields.get("filled") === "1",
    draft: fields.get("draft") === "1",
  };
  const isCutShort =
    /&\w*=?$/.test(fragment) ||
    (position.filled && !fields.has("marks")) ||
    marks.length !== givens.length * width;
  if (fields.get("v") !== "1" || isCutShort || !isPosition(position)) {
    throw new Problem("That link is damaged or cut short, so it cannot be opened.");
  }
  return { ...position, marks: position.marks.map((mask, cell) => (givens[cell] ? 0 : mask)) };
}
