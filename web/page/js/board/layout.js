// Where things stand on the board, in units of which a cell has 100.

/** @import { Candidate, Shape } from "../types.js" */
/** @import { Point } from "../art/pen.js" */

export const CELL = 100;

/**
 * The distance between neighbouring pencil marks.
 * @param {Shape} shape
 */
export const markPitch = ({ box }) => Math.min(36, 88 / Math.max(...box));

/** @param {Shape} shape */
export const markScale = (shape) => Math.round(markPitch(shape) * 1.08) / 100;

/**
 * A mark's centre within its cell. The marks are laid out like the cells of a box.
 * @param {Shape} shape
 * @param {number} digit
 * @returns {Point}
 */
export function markCentre(shape, digit) {
  const [height, width] = shape.box;
  const [row, column] = [Math.floor((digit - 1) / width), (digit - 1) % width];
  const pitch = markPitch(shape);
  return [
    CELL / 2 + (column - (width - 1) / 2) * pitch,
    CELL / 2 + (row - (height - 1) / 2) * pitch,
  ];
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
