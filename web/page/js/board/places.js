// Where things stand on the board, in units of which a cell has 100.

import { layoutOf } from "../game/layouts.js";

/** @import { Candidate, Shape } from "../types.js" */
/** @import { Point } from "../art/pen.js" */

export const CELL = 100;

/**
 * The middle of the part of a cell that is free for marks, and its width and height.
 * @param {Shape} shape
 */
function markArea(shape) {
  const [left, top, right, bottom] = layoutOf(shape).mark_area;
  const [x, y] = [(left + right) / 2, (top + bottom) / 2];
  return { x, y, width: right - left - 2, height: bottom - top - 2 };
}

/**
 * The distances between neighbouring pencil marks, across and down.
 * @param {Shape} shape
 */
function markPitches(shape) {
  const { width, height } = markArea(shape);
  const [columns, rows] = layoutOf(shape).mark_grid;
  const across = Math.min(36, width / Math.max(columns, rows));
  return [across, Math.min(across, height / rows)];
}

/** @param {Shape} shape */
export const markPitch = (shape) => (markPitches(shape)[0] + markPitches(shape)[1]) / 2;

/** @param {Shape} shape */
export const markScale = (shape) => Math.round(markPitch(shape) * 1.08) / 100;

/**
 * A mark's centre within its cell, where each digit has its own place.
 * @param {Shape} shape
 * @param {number} digit
 * @returns {Point}
 */
export function markCentre(shape, digit) {
  const [columns, rows] = layoutOf(shape).mark_grid;
  const [row, column] = [Math.floor((digit - 1) / columns), (digit - 1) % columns];
  const [{ x, y }, [across, down]] = [markArea(shape), markPitches(shape)];
  return [x + (column - (columns - 1) / 2) * across, y + (row - (rows - 1) / 2) * down];
}

/**
 * @param {Shape} shape
 * @param {Candidate} candidate
 * @returns {Point}
 */
export function candidateCentre(shape, { position: [row, column], value }) {
  const [x, y] = markCentre(shape, value);
  return [column * CELL + x, row * CELL + y];
}

/** @typedef {{centres: Point[], scale: number}} Places */

/**
 * So many marks, written in rows across the middle of a cell.
 * @param {Shape} shape
 * @param {number} count
 * @param {boolean} crowded Whether the cell has corner notes too.
 * @returns {Places}
 */
export function centrePlaces(shape, count, crowded) {
  const { x, y, width } = markArea(shape);
  const rows = count > 10 ? 3 : count > (crowded ? 6 : 4) ? 2 : 1;
  const across = Math.ceil(count / rows);
  const scale = Math.min(
    (crowded ? [0.3, 0.2, 0.15] : [0.38, 0.28, 0.24])[rows - 1],
    width / across / 52,
  );
  const centres = Array.from({ length: count }, (_, index) => {
    const row = Math.floor(index / across);
    const offset = (index % across) - (Math.min(across, count - row * across) - 1) / 2;
    return /** @type {Point} */ ([
      x + offset * 52 * scale,
      y + (row - (rows - 1) / 2) * 74 * scale,
    ]);
  });
  return { centres, scale };
}

/**
 * So many notes, in the corners of a cell and then between those.
 * @param {Shape} shape
 * @param {number} count
 * @returns {Places}
 */
export function cornerPlaces(shape, count) {
  const { x, y, width, height } = markArea(shape);
  const across = Math.max(2, Math.ceil(count / 2));
  const scale = Math.min(0.29, width / across / 50);
  const centres = Array.from({ length: count }, (_, index) => {
    const share = (index % across) / (across - 1) - 0.5;
    const down = index < across ? -0.5 : 0.5;
    return /** @type {Point} */ ([x + share * (width - 18), y + down * (height - 20)]);
  });
  return { centres, scale };
}
