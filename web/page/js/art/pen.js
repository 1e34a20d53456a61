// An unsteady hand. The same seed always draws the same line.

import { svg } from "../dom.js";

/** @typedef {[x: number, y: number]} Point */
/** @typedef {() => number} Jitter Gives numbers between -1 and 1. */

export const DRAW_IN_MS = 800;

/**
 * @param {number[]} seeds
 * @returns {Jitter}
 */
export function jitterFrom(...seeds) {
  let state = seeds.reduce((hash, seed) => Math.imul(hash ^ seed, 0x9e3779b1) + 1, 0x2545f491);
  return () => {
    state = (state + 0x9e3779b9) | 0;
    let mixed = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
    return (mixed ^ (mixed >>> 16)) / 2 ** 31;
  };
}

/** @param {Point} point */
export const xy = ([x, y]) => `${x.toFixed(1)} ${y.toFixed(1)}`;

/** @type {(from: Point, to: Point, share: number) => Point} */
export const between = ([x, y], to, share) => [x + (to[0] - x) * share, y + (to[1] - y) * share];

/** @type {(from: Point, to: Point) => number} */
export const distance = (from, to) => Math.hypot(to[0] - from[0], to[1] - from[1]);

/** @type {(from: Point, angle: number, length: number) => Point} */
export const polar = ([x, y], angle, length) => [
  x + Math.cos(angle) * length,
  y + Math.sin(angle) * length,
];

/** @type {(from: Point, to: Point) => number} */
export const bearing = (from, to) => Math.atan2(to[1] - from[1], to[0] - from[0]);

/**
 * A smooth path from the first point to the last, which bends towards those between.
 * @param {Point[]} points
 */
export function curve(points) {
  const bends = points
    .slice(1, -1)
    .map((point, index) => `Q${xy(point)} ${xy(between(point, points[index + 2], 0.5))}`);
  return `M${xy(points[0])}${bends.join("")}L${xy(points[points.length - 1])}`;
}

/**
 * A closed outline with soft corners, each a little out of place.
 * @param {Point[]} corners
 * @param {number} radius
 * @param {Jitter} jitter
 */
export function outline(corners, radius, jitter) {
  /** @type {Point[]} */
  const points = corners.map(([x, y]) => [
    x + jitter() * radius * 0.15,
    y + jitter() * radius * 0.15,
  ]);
  const turns = points.map((point, index) => {
    const [before, after] = [points.length - 1, 1]
      .map((step) => points[(index + step) % points.length])
      .map((other) => between(point, other, Math.min(0.5, radius / distance(point, other))));
    return `${xy(before)}Q${xy(point)} ${xy(after)}`;
  });
  return `M${turns.join("L")}Z`;
}

/**
 * Bends a path of absolute coordinates. Nearby points move together, so curves stay smooth.
 * @param {string} path
 * @param {number} amount
 * @param {Jitter} jitter
 */
export function warp(path, amount, jitter) {
  const [first, second] = [jitter() * Math.PI, jitter() * Math.PI];
  return path.replace(/(-?[\d.]+) (-?[\d.]+)/g, (_, x, y) =>
    xy([+x + amount * Math.sin(y / 17 + first), +y + amount * Math.sin(x / 15 + second)]),
  );
}

/**
 * A path that draws itself in.
 * @param {string} d
 * @param {string} className
 * @param {number} delay In milliseconds.
 */
export function stroke(d, className = "", delay = 0) {
  const path = svg("path", { d, pathLength: 1, class: `drawn ${className}` });
  if (delay) path.style.animationDelay = `${Math.round(delay)}ms`;
  return path;
}
