// The board: an ARIA grid of drawn cells, over the layers that hold washes and patterns.

import { lettering } from "../art/glyphs.js";
import { jitterFrom } from "../art/pen.js";
import { byId, html, picture, svg } from "../dom.js";
import { bit, describeShape, maskOf, placeOf, range, sideOf } from "../game/grid.js";
import { clashesIn, layoutOf, peersOf } from "../game/layouts.js";
import { drawCell, nameCell } from "./cell.js";
import { drawFigures } from "./figures.js";
import { drawPattern } from "./pattern.js";
import { CELL } from "./places.js";
import { stopPointing } from "./references.js";

/** @import { Scene, Shape } from "../types.js" */

const STAGGER_MS = 450;

/**
 * The numbers of the rows and columns, to which sentences refer. They stand beyond any clues.
 * @param {Shape} shape
 */
function drawGuides(shape) {
  const { span, origin } = layoutOf(shape);
  const numbers = range(sideOf(shape)).flatMap((index) => {
    const [x, y] = origin.map((start) => ((start + (index + 0.5) * CELL) * 1000) / span);
    const number = `${index + 1}`;
    return [...lettering(number, [x, -20], 0.25), ...lettering(number, [-21, y], 0.25)];
  });
  return picture("0 0 1000 1000", "layer", svg("g", { class: "coordinates" }, ...numbers));
}

/**
 * Leaves room round the grid for the clues outside it, and draws all the clues.
 * @param {Shape} shape
 */
function drawClues(shape) {
  const { span, origin, under, over, mark_area: free } = layoutOf(shape);
  const size = sideOf(shape) * CELL;
  const [left, top, width] = [...origin, size].map((length) => `${(100 * length) / span}%`);
  Object.assign(byId("sheet").style, { left, top, width, height: width });
  byId("sheet").classList.toggle("caged", free[1] > free[0]);
  for (const [id, figures] of Object.entries({ under, over }))
    byId(id).replaceChildren(picture(`0 0 ${size} ${size}`, "layer", ...drawFigures(figures)));
}

export class Board {
  #shape;
  #grid = byId("grid");
  /** @type {HTMLElement[]} */
  #cells;
  /** @type {string[]} What each cell was last drawn with, so that only changes are redrawn. */
  #drawn = [];
  /** @type {unknown} */
  #pattern = null;

  /** @param {Shape} shape */
  constructor(shape) {
    this.#shape = shape;
    const side = sideOf(shape);
    this.#cells = range(side * side).map((cell) =>
      html("div", { role: "gridcell", class: "cell", "data-cell": cell }),
    );
    layoutOf(shape).descriptions.forEach((text, cell) => {
      if (text) this.#cells[cell].setAttribute("aria-description", text);
    });
    const rows = range(side).map((row) =>
      html("div", { role: "row" }, ...this.#cells.slice(row * side, (row + 1) * side)),
    );
    this.#grid.replaceChildren(...rows);
    this.#grid.setAttribute("aria-label", `${describeShape(shape)} sudoku`);
    document.body.style.setProperty("--side", `${side}`);
    document.body.dataset.side = `${side}`;
    byId("guides").replaceChildren(drawGuides(shape));
    drawClues(shape);
  }

  /** @param {number} cell */
  focus(cell) {
    this.#cells[cell].focus({ preventScroll: true });
  }

  /**
   * @param {Scene} scene
   * @param {number} cursor
   * @param {Set<number>} selection
   */
  render(scene, cursor, selection) {
    const shape = this.#shape;
    const digits = scene.givens.map((given, cell) => given || scene.values[cell]);
    const clashes = clashesIn(shape, digits);
    const pattern = scene.deduction ?? scene.look;
    // The selection's washes would muddle a pattern's.
    const helped = scene.editable && !pattern ? [...selection] : [];
    const seen = helped.map((cell) => peersOf(shape)[cell]);
    const peers = new Set(seen[0]?.filter((peer) => seen.every((each) => each.includes(peer))));
    const chosen = helped.length === 1 ? digits[helped[0]] : 0;
    const { allowed, given_marks: marked } = layoutOf(shape);
    const first = this.#drawn.length === 0;

    this.#cells.forEach((element, cell) => {
      /** @type {import("./cell.js").Content} */
      const content = {
        digit: digits[cell],
        marks: scene.marks[cell],
        // A deduction's signs need each mark in its own place, and nothing else there.
        corners: scene.deduction ? 0 : (scene.corners?.[cell] ?? 0),
        centred: Boolean(scene.centred) && !scene.deduction,
        offered:
          marked.includes(cell) && !(scene.filled || scene.deduction) ? maskOf(allowed[cell]) : 0,
        kind: scene.givens[cell] ? "given" : scene.tried?.has(cell) ? "trial" : "entry",
        clash: clashes.has(cell) || Boolean(digits[cell] && scene.broken?.has(cell)),
        wrong: scene.wrong?.has(cell) ?? false,
      };
      const name = nameCell(placeOf(shape, cell), content);
      const drawn = content.digit ? name : `${name} ${content.centred} ${content.offered}`;
      if (drawn !== this.#drawn[cell]) {
        const fresh = !scene.instant && element.dataset.digit !== `${content.digit}`;
        const delay = first ? Math.abs(jitterFrom(cell)()) * STAGGER_MS : 0;
        element.replaceChildren(drawCell(shape, cell, content, fresh ? delay : undefined));
        element.setAttribute("aria-label", name);
        element.dataset.digit = `${content.digit}`;
        this.#drawn[cell] = drawn;
      }
      if (first || element.ariaSelected !== `${selection.has(cell)}`)
        element.ariaSelected = `${selection.has(cell)}`;
      element.tabIndex = cell === Math.max(cursor, 0) ? 0 : -1;
      element.classList.toggle("peer", peers.has(cell));
      element.classList.toggle("same", chosen > 0 && content.digit === chosen);
      element.classList.toggle(
        "could",
        chosen > 0 && ((content.marks | content.corners) & bit(chosen)) > 0,
      );
      element.classList.toggle("among", selection.size > 1 && selection.has(cell));
      element.classList.toggle("faulty", content.clash || content.wrong);
      element.classList.toggle("active", cell === scene.active);
    });

    this.#grid.ariaReadOnly = `${!scene.editable}`;
    byId("board").classList.toggle(
      "teaching",
      Boolean(pattern || !scene.editable || scene.wrong?.size),
    );
    byId("board").classList.toggle("reasoning", scene.deduction !== undefined);
    if (pattern !== this.#pattern) {
      this.#pattern = pattern;
      byId("pattern").replaceChildren(drawPattern(shape, scene));
      stopPointing();
    }
  }

  /** Sends a wave through the digits. */
  celebrate() {
    const side = sideOf(this.#shape);
    this.#cells.forEach((element, cell) => {
      const [row, column] = placeOf(this.#shape, cell);
      const hop = { translate: ["0 0", "0 -16%", "0 0"], rotate: ["0deg", "-7deg", "0deg"] };
      const timing = { duration: 520, delay: ((row + column) * 500) / side, easing: "ease-in-out" };
      element.firstElementChild?.animate(hop, timing);
    });
  }
}
