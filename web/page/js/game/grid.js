// The geometry of a grid, and the writing of its digits.

/** @import { House, Place, Shape } from "../types.js" */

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
export const sideOf = ({ box }) => box[0] * box[1];

/** @param {Shape} shape */
export const describeShape = (shape) =>
  `${sideOf(shape)}×${sideOf(shape)}${shape.variant === "diagonal" ? " diagonal" : ""}`;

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

/**
 * @param {Shape} shape
 * @param {House} house
 */
export function cellsOf(shape, { type, index }) {
  const [height, width] = shape.box;
  const side = height * width;
  const [top, left] = [index - (index % height), (index % height) * width];
  return range(side).map((k) => {
    if (type === "row") return index * side + k;
    if (type === "column") return k * side + index;
    if (type === "diagonal") return k * side + (index === 0 ? k : side - 1 - k);
    return (top + Math.floor(k / width)) * side + left + (k % width);
  });
}

/** @type {Map<string, number[][]>} */
const peersByShape = new Map();

/**
 * For each cell, the others that share a house with it.
 * @param {Shape} shape
 */
export function peersOf(shape) {
  const key = `${shape.box} ${shape.variant}`;
  let peers = peersByShape.get(key);
  if (!peers) {
    const side = sideOf(shape);
    const counts = {
      row: side,
      column: side,
      box: side,
      diagonal: shape.variant === "diagonal" ? 2 : 0,
    };
    const types = /** @type {House["type"][]} */ (Object.keys(counts));
    const houses = types.flatMap((type) =>
      range(counts[type]).map((index) => cellsOf(shape, { type, index })),
    );
    peers = range(side * side).map((cell) => {
      const seen = new Set(houses.filter((house) => house.includes(cell)).flat());
      return [...seen].filter((other) => other !== cell);
    });
    peersByShape.set(key, peers);
  }
  return peers;
}

/**
 * The cells whose digit is also in a peer.
 * @param {Shape} shape
 * @param {number[]} digits
 */
export function clashesIn(shape, digits) {
  const peers = peersOf(shape);
  const clashes = (/** @type {number} */ cell) =>
    digits[cell] > 0 && peers[cell].some((peer) => digits[peer] === digits[cell]);
  return new Set(range(digits.length).filter(clashes));
}
