// Grid lines that wobble: four drawings of the grid, shown in turn.

import { picture, svg } from "../dom.js";
import { range, sideOf } from "../game/grid.js";
import { DRAW_IN_MS, curve, jitterFrom, stroke } from "./pen.js";

/** @import { Lines, Shape } from "../types.js" */
/** @import { Point } from "./pen.js" */

const VARIANTS = 4;
const SIZE = 1000;
const STAGGER_MS = 240;

export const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * One line of the grid. Its lean is the same in every variant, and only its tremor differs.
 * @param {{seed: number, variant: number, across: boolean, at: number, bold: boolean}} line
 * @param {Lines} tuning
 */
function gridLine({ seed, variant, across, at, bold }, { wobble, grain }) {
  const lean = jitterFrom(seed);
  const tremor = jitterFrom(seed, variant + 1);
  const overshoot = () => (bold ? 7 + 4 * lean() : 2 * lean() - 2);
  const [start, end] = [-overshoot(), SIZE + overshoot()];
  const [tilt, bow] = [lean() * 1.8, lean() * 2.2];
  const bends = Math.round(13 * grain);
  const points = range(bends + 1).map((index) => {
    const share = index / bends;
    const along = start + (end - start) * share;
    const off = at + tilt * (2 * share - 1) + bow * Math.sin(share * 5) + tremor() * wobble * 1.5;
    return /** @type {Point} */ (across ? [along, off] : [off, along]);
  });
  return curve(points);
}

/**
 * @param {Shape} shape
 * @param {Lines} tuning
 * @param {number} variant
 * @param {boolean} drawIn
 */
function drawGrid(shape, tuning, variant, drawIn) {
  const side = sideOf(shape);
  const delay = jitterFrom(side);
  const lines = [true, false]
    .flatMap((across) =>
      range(side + 1).map((index) => ({
        seed: index * 2 + Number(across),
        variant,
        across,
        at: (index * SIZE) / side,
        bold: index % shape.box[across ? 0 : 1] === 0,
      })),
    )
    .sort((a, b) => Number(a.bold) - Number(b.bold));
  const paths = lines.map((line) => {
    const [d, weight] = [gridLine(line, tuning), line.bold ? "bold" : "thin"];
    return drawIn
      ? stroke(d, weight, Math.abs(delay()) * STAGGER_MS)
      : svg("path", { d, class: weight });
  });
  return picture(`0 0 ${SIZE} ${SIZE}`, variant === 0 ? "layer shown" : "layer", ...paths);
}

export class WobblingGrid {
  #host;
  #tuning;
  #onFrame;
  /** @type {Shape | undefined} */
  #shape;
  #frame = 0;
  #timeout = 0;

  /**
   * @param {HTMLElement} host
   * @param {Lines} tuning
   * @param {() => void} onFrame For whatever else moves in time with the lines.
   */
  constructor(host, tuning, onFrame) {
    this.#onFrame = onFrame;
    this.#host = host;
    this.#tuning = tuning;
    document.addEventListener("visibilitychange", () => this.#schedule(0));
    stillness.addEventListener("change", () => this.#schedule(0));
  }

  /**
   * @param {Shape} shape
   * @param {boolean} drawIn
   */
  draw(shape, drawIn = true) {
    this.#shape = shape;
    this.#frame = 0;
    this.#host.replaceChildren(
      ...range(VARIANTS).map((variant) =>
        drawGrid(shape, this.#tuning, variant, drawIn && variant === 0),
      ),
    );
    this.#schedule(drawIn ? DRAW_IN_MS + STAGGER_MS : 0);
  }

  /** @param {Lines} tuning */
  tune(tuning) {
    this.#tuning = tuning;
    if (this.#shape) this.draw(this.#shape, false);
  }

  /** @param {number} wait */
  #schedule(wait) {
    clearTimeout(this.#timeout);
    const { rate, wobble } = this.#tuning;
    if (!this.#shape || document.hidden || stillness.matches || rate <= 0 || wobble <= 0) return;
    this.#timeout = setTimeout(() => this.#advance(), wait + 1000 / rate);
  }

  #advance() {
    const layers = this.#host.children;
    layers[this.#frame].classList.remove("shown");
    this.#frame = (this.#frame + 1) % VARIANTS;
    layers[this.#frame].classList.add("shown");
    this.#onFrame();
    this.#schedule(0);
  }
}
