// Draws a nudge or a deduction under the digits.

import { smallGlyph } from "../art/glyphs.js";
import { distance, jitterFrom, outline, xy } from "../art/pen.js";
import { picture, svg } from "../dom.js";
import { cellAt, sideOf } from "../game/grid.js";
import { borderOf } from "../game/layouts.js";
import { CELL, candidateCentre, markPitch, markScale } from "./places.js";
import { arrow, badge, signOf, strike } from "./signs.js";

/** @import { Point } from "../art/pen.js" */
/** @import { Candidate, Deduction, House, Link, Place, Role, Scene, Shape } from "../types.js" */

// More links than this are drawn faintly, or they would hide the marks.
const TANGLE = 24;
// How much larger a sign is than the one inside it.
const NESTING = 0.4;

/**
 * @param {Place} place
 * @param {number} inset
 * @returns {Point[]}
 */
function square(place, inset) {
  const [top, left] = place.map((index) => index * CELL + inset);
  const [bottom, right] = place.map((index) => (index + 1) * CELL - inset);
  return [
    [left, top],
    [right, top],
    [right, bottom],
    [left, bottom],
  ];
}

/**
 * @param {Shape} shape
 * @param {House} house
 * @param {string} className
 */
function drawHouse(shape, house, className) {
  const jitter = jitterFrom(house.index);
  const d = borderOf(shape, house)
    .map((corners) => outline(corners, 14, jitter))
    .join("");
  return svg("path", { d, class: className });
}

/**
 * @param {Place} place
 * @param {string} className
 */
function frame(place, className) {
  const d = outline(square(place, 4), 12, jitterFrom(...place));
  return svg("path", { d, class: className });
}

/**
 * An arrow between the nearest members of two groups, with a band through each group.
 * @param {Shape} shape
 * @param {Link} link
 * @param {number} radius
 */
function drawLink(shape, link, radius) {
  const ends = [link.from, link.to].map((group) =>
    group.map((each) => candidateCentre(shape, each)),
  );
  const pairs = ends[0].flatMap((from) => ends[1].map((to) => [from, to]));
  if (pairs.length === 0) return [];
  const [from, to] = pairs.reduce((a, b) => (distance(a[0], a[1]) <= distance(b[0], b[1]) ? a : b));
  const bands = ends
    .filter((group) => group.length > 1)
    .map((group) =>
      svg("path", { d: `M${group.map(xy).join("L")}`, class: "band", "stroke-width": radius }),
    );
  const middle = (sideOf(shape) * CELL) / 2;
  return [...bands, arrow(from, to, link.strength, radius * 1.15, [middle, middle])];
}

/**
 * Where a candidate has several signs, each is drawn round the next, so that all of them show.
 * @param {Shape} shape
 * @param {Role[]} roles
 * @param {Candidate[]} struck
 * @param {number} radius
 */
function drawRoles(shape, roles, struck, radius) {
  const keyOf = (/** @type {Candidate} */ { position, value }) => `${position} ${value}`;
  const distinct = new Map(roles.map((each) => [`${keyOf(each)} ${signOf(each)}`, each]));
  const depths = new Map(struck.map((each) => [keyOf(each), 1]));
  const badges = [...distinct.values()].map((each) => {
    const depth = depths.get(keyOf(each)) ?? 0;
    depths.set(keyOf(each), depth + 1);
    const size = radius * (1 + depth * NESTING);
    return { depth, sign: badge(signOf(each), candidateCentre(shape, each), size) };
  });
  return badges.sort((a, b) => b.depth - a.depth).map(({ sign }) => sign);
}

/**
 * @param {Shape} shape
 * @param {Scene} scene
 * @param {Deduction} deduction
 */
function drawDeduction(shape, scene, { pattern, position, value, eliminations = [] }) {
  const radius = markPitch(shape) * 0.48;
  const isEmpty = (/** @type {Place} */ place) =>
    !scene.givens[cellAt(shape, place)] && !scene.values[cellAt(shape, place)];
  /** @param {Candidate} candidate */
  const centre = (candidate) => candidateCentre(shape, candidate);
  const links = pattern.links.flatMap((link) => drawLink(shape, link, radius));
  const roles = pattern.candidates.filter((each) => isEmpty(each.position));
  const struck = eliminations.flatMap(([position, digits]) =>
    digits.map((value) => ({ position, value })),
  );
  const placed = position && value ? [{ position, value }] : [];
  // The cells' own marks fade during a deduction, so those that matter are inked in again.
  const inked = [...roles, ...struck, ...placed].map((each) =>
    smallGlyph(each.value, centre(each), markScale(shape)),
  );
  return [
    ...pattern.houses.map((house) => drawHouse(shape, house, "house")),
    ...pattern.covers.map((house) => drawHouse(shape, house, "cover")),
    ...pattern.cells.map((place) => frame(place, "part")),
    ...eliminations.map(([place]) => frame(place, "target")),
    svg("g", { class: pattern.links.length > TANGLE ? "tangle" : "" }, ...links),
    ...drawRoles(shape, roles, struck, radius),
    ...struck.map((each) => strike(centre(each), radius)),
    ...placed.map((each) => badge("placed", centre(each), radius)),
    svg("g", { class: "inked" }, ...inked),
  ];
}

/**
 * @param {Shape} shape
 * @param {Scene} scene
 */
export function drawPattern(shape, scene) {
  const size = sideOf(shape) * CELL;
  const parts = scene.deduction
    ? drawDeduction(shape, scene, scene.deduction)
    : (scene.look ?? []).map((house) => drawHouse(shape, house, "house"));
  return picture(`0 0 ${size} ${size}`, "layer signs", ...parts);
}
