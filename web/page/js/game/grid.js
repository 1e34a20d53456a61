// The geometry of a grid, and the writing of its digits.

/** @import { Place, Shape } from "../types.js" */

export const MAX_SIDE = 16;
const SYMBOLS = "0123456789ABCDEFG";

/** @param {number} digit */
export const symbolOf = (digit) => SYMBOLS[digit];

/**
 * @param {string} symbol
 * @returns {number} -1 if it is no digit.
 */
export const digitOf = (symbol) =>
  symbol.length === 1 ? SYMBOLS.indexOf(symbol.toUpperCase()) : -1;

/** @param {number} digit */
export const bit = (digit) => 1 << (digit - 1);

/** @param {number[]} digits */
export const maskOf = (digits) => digits.reduce((mask, digit) => mask | bit(digit), 0);

/** @param {number} length */
export const range = (length) => Array.from({ length }, (_, index) => index);

/** @param {number} mask */
export function digitsIn(mask) {
  const digits = [];
  for (let digit = 1; mask >= bit(digit); digit++) if (mask & bit(digit)) digits.push(digit);
  return digits;
}

/** @param {Shape} shape */
export const sideOf = ({ box, rules }) => (box ? box[0] * box[1] : (rules?.side ?? 0));

/**
 * The size and the rules of a puzzle, and nothing else of it.
 * @param {Shape} shape
 * @returns {Shape}
 */
export const shapeOf = ({ box, variant, rules }) => ({
  ...(box && { box }),
  variant,
  ...(rules && { rules }),
});

const VARIANTS = { classic: "", diagonal: " diagonal", custom: " variant" };

/** @param {Shape} shape */
export const describeShape = (shape) =>
  `${sideOf(shape)}×${sideOf(shape)}${VARIANTS[shape.variant]}`;

/**
 * @param {Shape} shape
 * @param {Place} place
 */
export const cellAt = (shape, [row, column]) => row * sideOf(shape) + column;

/**
 * @param {Shape} shape
 * @param {number} cell
 * @returns {Place}
 */
export const placeOf = (shape, cell) => [Math.floor(cell / sideOf(shape)), cell % sideOf(shape)];

/** @param {Place} place */
export const nameOf = ([row, column]) => `r${row + 1}c${column + 1}`;
