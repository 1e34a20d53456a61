// The board: an ARIA grid of drawn cells, over the layers that hold washes and patterns.

import { numeral } from "../art/glyphs.js";
import { jitterFrom } from "../art/pen.js";
import { byId, html, picture, svg } from "../dom.js";
import {
  bit,
  cellsOf,
  clashesIn,
  describeShape,
  peersOf,
  placeOf,
  range,
  sideOf,
} from "../game/grid.js";
import { drawCell, nameCell } from "./cell.js";
import { drawPattern } from "./pattern.js";
import { stopPointing } from "./references.js";

/** @import { Scene, Shape } from "../types.js" */

const STAGGER_MS = 450;

/**
 * The numbers of the rows and columns, to which sentences refer, and any diagonals.
 * @param {Shape} shape
 */
function drawGuides(shape) {
  const side = sideOf(shape);
  const numbers = range(side).flatMap((index) => {
    const at = ((index + 0.5) * 1000) / side;
    return [...numeral(index + 1, [at, -20], 0.25), ...numeral(index + 1, [-21, at], 0.25)];
  });
  const guides = picture("0 0 1000 1000", "layer", svg("g", { class: "coordinates" }, ...numbers));
  if (shape.variant === "diagonal") {
    guides.append(svg("path", { d: "M6 6L994 994M994 6L6 994", class: "diagonals" }));
  }
  return guides;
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
    for (const index of shape.variant === "diagonal" ? [0, 1] : []) {
      for (const cell of cellsOf(shape, { type: "diagonal", index }))
        this.#cells[cell].classList.add("on-diagonal");
    }
    const rows = range(side).map((row) =>
      html("div", { role: "row" }, ...this.#cells.slice(row * side, (row + 1) * side)),
    );
    this.#grid.replaceChildren(...rows);
    this.#grid.setAttribute("aria-label", `${describeShape(shape)} sudoku`);
    document.body.style.setProperty("--side", `${side}`);
    document.body.dataset.side = `${side}`;
    byId("guides").replaceChildren(drawGuides(shape));
  }

  /** @param {number} cell */
  focus(cell) {
    this.#cells[cell].focus({ preventScroll: true });
  }

  /**
   * @param {Scene} scene
   * @param {number} selected
   */
  render(scene, selected) {
    const shape = this.#shape;
    const digits = scene.givens.map((given, cell) => given || scene.values[cell]);
    const clashes = clashesIn(shape, digits);
    const pattern = scene.deduction ?? scene.look;
    // The selection's washes would muddle a pattern's.
    const helping = scene.editable && !pattern && selected >= 0;
    const peers = new Set(helping ? peersOf(shape)[selected] : []);
    const chosen = helping ? digits[selected] : 0;
    const first = this.#drawn.length === 0;

    this.#cells.forEach((element, cell) => {
      /** @type {import("./cell.js").Content} */
      const content = {
        digit: digits[cell],
        marks: scene.marks[cell],
        kind: scene.givens[cell] ? "given" : scene.tried?.has(cell) ? "trial" : "entry",
        clash: clashes.has(cell),
        wrong: scene.wrong?.has(cell) ?? false,
      };
      const name = nameCell(placeOf(shape, cell), content);
      const before = this.#drawn[cell];
      if (name !== before) {
        const fresh = !scene.instant && element.dataset.digit !== `${content.digit}`;
        const delay = first ? Math.abs(jitterFrom(cell)()) * STAGGER_MS : 0;
        element.replaceChildren(drawCell(shape, cell, content, fresh ? delay : undefined));
        element.setAttribute("aria-label", name);
        element.dataset.digit = `${content.digit}`;
        this.#drawn[cell] = name;
      }
      if (first || element.ariaSelected !== `${cell === selected}`)
        element.ariaSelected = `${cell === selected}`;
      element.tabIndex = cell === Math.max(selected, 0) ? 0 : -1;
      element.classList.toggle("peer", peers.has(cell));
      element.classList.toggle("same", chosen > 0 && content.digit === chosen);
      element.classList.toggle("could", chosen > 0 && (content.marks & bit(chosen)) > 0);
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
